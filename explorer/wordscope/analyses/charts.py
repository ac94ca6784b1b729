"""The charts of results, described once for the window and the web page."""

from collections.abc import Iterator

import numpy as np

from wordscope.analyses.analogy import Completion
from wordscope.analyses.compare import Comparison
from wordscope.analyses.documents import ScoredDocuments
from wordscope.analyses.neighbours import Neighbourhood
from wordscope.analyses.result import Result
from wordscope.analyses.scale import OnScale
from wordscope.analyses.sweep import Swept
from wordscope.analyses.uses import WordUses
from wordscope.figures import study
from wordscope.figures.charts.chart import Axis, Chart, Marker, Series
from wordscope.figures.theme import LIGHT, Theme
from wordscope.study.scoring import COUNT
from wordscope.training.seed_noise import BEST, NOISE, WORSE
from wordscope.training.sweep import AGREEMENT
from wordscope.vectors.evaluation_sets import AnalogySet, standard_sets
from wordscope.vectors.ranking import Ranked

_MOST_RANKED, _MOST_STUDIES = 20, 6


def charts_of(result: Result) -> Iterator[Chart]:
    """All that suit it, in the light theme."""
    if isinstance(result, WordUses):
        for each in result.studies[:_MOST_STUDIES]:
            yield from (chart(each, LIGHT) for chart in (study.closeness_chart, study.rate_chart))
            if len(each.senses) > 1:
                yield study.senses_chart(each, LIGHT)
    elif isinstance(result, OnScale) and result.tracks:
        yield study.tracks_chart(result.scale, result.tracks, LIGHT)
    elif isinstance(result, OnScale):
        yield leanings_chart(result, LIGHT)
    elif isinstance(result, ScoredDocuments) and result.grouping.column:
        yield documents_chart(result, LIGHT)
    elif isinstance(result, Swept):
        yield from (sweep_chart(result, measure, None, LIGHT) for measure in result.measures)
    elif isinstance(result, Comparison):
        yield _changes_chart(result)
    elif isinstance(result, Neighbourhood):
        yield _ranking_chart(result.nearest, "Cosine")
    elif isinstance(result, Completion):
        yield _ranking_chart(result.answer.ranked, "Score")


def leanings_chart(result: OnScale, theme: Theme) -> Chart:
    asked = result.request
    lists = (asked.words.title, asked.against.title) if asked.against else ("", "")
    return study.scale_chart(result.scale, result.words, theme, lists)


def documents_chart(result: ScoredDocuments, theme: Theme) -> Chart:
    label = "Hits per 10,000 words" if result.request.rank == COUNT else "Mean cosine with the list"
    return study.groups_chart(result.request.words.title, label, result.group_scores, result.grouping, theme)


def sweep_chart(result: Swept, measure: str, chosen: int | None, theme: Theme) -> Chart:
    """One measure: each choice's mean, with its interval. Its categories are the trials, in their order."""
    looks: dict[str, tuple[str, Marker]] = {
        BEST: (theme.accent, "diamond"),
        NOISE: (theme.accent, "circle"),
        WORSE: (theme.hint, "square"),
    }
    scores = {
        place: each.scores[measure] for place, each in enumerate(result.trials) if measure in each.scores
    }
    series = []
    for verdict, (colour, marker) in looks.items():
        if found := [(place, *each[:3]) for place, each in scores.items() if each.verdict == verdict]:
            places, means, low, high = np.array(found).T
            name = verdict.capitalize()
            series.append(Series(name, means, places, colour, "points", marker=marker, low=low, high=high))
    sets = (*standard_sets(), *result.request.analogies)
    is_share = any(isinstance(each, AnalogySet) and each.name == measure for each in sets)
    unit = (
        "Neighbours shared, of 10"
        if measure == AGREEMENT
        else "Answered rightly"
        if is_share
        else "Correlation"
    )
    return Chart(
        tuple(series),
        Axis(unit, percent=is_share),
        Axis(names=tuple(trial.label for trial in result.trials)),
        chosen=chosen,
        title=f"{measure}, over {result.request.seeds} seeds",
        caption=result.finding(measure),
        caveats=result.notes,
    )


def _ranking_chart(ranked: list[Ranked], label: str) -> Chart:
    ranked = ranked[:_MOST_RANKED]
    scores, places = np.array([each.score for each in ranked]), np.arange(len(ranked), dtype=np.float64)
    series = (Series("", scores, places, LIGHT.accent, "points"),) if ranked else ()
    return Chart(series, Axis(label), Axis(names=tuple(each.word for each in ranked)))


def _changes_chart(result: Comparison) -> Chart:
    changes, shown = result.changes, result.changes.listing[:_MOST_RANKED]
    places = np.arange(len(shown), dtype=np.float64)
    series = [Series("Change", changes.scores[shown].astype(np.float64), places, LIGHT.accent, "points")]
    if changes.noise:
        levels = changes.noise.level[shown].astype(np.float64)
        series.append(Series("Noise level", levels, places, LIGHT.hint, "points", marker="cross"))
    names = tuple(changes.compared.words[place] for place in shown.tolist())
    return Chart(tuple(series), Axis("Share of neighbours that differ"), Axis(names=names))
