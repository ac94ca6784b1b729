"""The charts of a study, as plain data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordscope.core.arrays import Doubles
from wordscope.core.wording import counted
from wordscope.figures.charts.chart import Axis, Chart, Mark, Series, Strip, look
from wordscope.figures.theme import Theme
from wordscope.study.estimates import Estimates
from wordscope.study.grouping import Grouping
from wordscope.study.scales import Leaning, WordScale
from wordscope.study.tracks import Track
from wordscope.study.word import Contrast, WordStudy

# Places in the theme's colours, with the most different first.
_COLOURS = (8, 0, 9, 6, 5, 2, 1, 3, 4, 7)
_SENSE_COLOURS = (8, 9, 0, 6)
_BLUE, _RUST = 2, 0
_RATE = "Uses per 10,000"
# More groups than this that have no order get a row each, where their names can be read.
_MOST_SIDE_BY_SIDE = 8
MOST_SCALE_WORDS = 60
_FURTHEST_REACH = 0.3


def series_colour(place: int, theme: Theme) -> str:
    return theme.clusters[_COLOURS[place % len(_COLOURS)]]


def sense_colour(study: WordStudy, sense: int, theme: Theme) -> str:
    """Colours go from the earliest sense to the latest, so they stay when two senses trade ranks."""
    places = _places(study.groups)
    middles = [
        np.nansum(places * each.shares.value) / (np.nansum(each.shares.value) or 1) for each in study.senses
    ]
    return theme.clusters[_SENSE_COLOURS[int(np.argsort(middles).argsort()[sense]) % len(_SENSE_COLOURS)]]


def short_names(names: Sequence[str], grouping: Grouping) -> tuple[str, ...]:
    """Among many periods, each goes by its start."""
    if not grouping.every or len(names) <= _MOST_SIDE_BY_SIDE // 2:
        return tuple(names)
    return tuple(name.partition("–")[0].partition(" to ")[0] for name in names)


def closeness_chart(study: WordStudy, theme: Theme) -> Chart:
    """Group n of the study stands at n, here and in its other charts."""
    grouping, details = study.usage.grouping, _uses(study)
    series = tuple(
        _series(word, at, len(study.near), study.closeness.part(at), grouping, theme, details)
        for at, word in enumerate(study.near)
    )
    verdict, span = study.verdict, _cosine_span(study.closeness)
    test = f"{verdict.headline} ({verdict.evidence}, for its use as a whole and not for any one cosine)."
    chart = Chart(
        series,
        y=Axis(f"Cosine, with 95% intervals over {grouping.unit_noun}s", span),
        strip=Strip(_RATE, _places(study.groups), study.rates.value),
        caption=f"{study.extent} {test}" if verdict.evidence else study.extent,
    )
    return _by_group(chart, study.word, study.usage.names, grouping)


def rate_chart(study: WordStudy, theme: Theme) -> Chart:
    grouping = study.usage.grouping
    series = _series("", _BLUE, 1, study.rates, grouping, theme, _uses(study))
    chart = Chart((series,), y=_score_axis(f"{_RATE} words", study.rates), caption=study.extent)
    return _by_group(chart, study.word, study.usage.names, grouping)


def senses_chart(study: WordStudy, theme: Theme) -> Chart:
    grouping, places = study.usage.grouping, _places(study.groups)
    series = tuple(
        Series(sense.name, places, sense.shares.value, sense_colour(study, at, theme), "bars")
        for at, sense in enumerate(study.senses)
    )
    chart = Chart(series, y=Axis("Share of its uses", (0, 1), percent=True), caption=study.about_senses)
    return replace(_by_group(chart, f"Senses of {study.word}", study.usage.names, grouping), naming="legend")


def sense_chart(study: WordStudy, sense: int, theme: Theme) -> Chart:
    """One sense's share in each group, small enough to stand beside the others."""
    grouping, places, shares = study.usage.grouping, _places(study.groups), study.senses[sense].shares
    details = tuple(
        "" if np.isnan(low + high) else f"{low:.0%} to {high:.0%}"
        for low, high in zip(shares.low, shares.high, strict=True)
    )
    share = Series("", places, shares.value, sense_colour(study, sense, theme), "bars", details=details)
    return Chart(
        (share, Series("", places, 1 - shares.value, theme.gutter, "bars", opacity=0.55, readable=False)),
        Axis(names=short_names(study.usage.names, grouping), shown=grouping.ordered or len(places) <= 4),
        Axis("", (0, 1), percent=True, shown=False),
        naming="none",
        title=_title(f"{study.word} as {study.senses[sense].name}", grouping),
        caption="Each bar is this sense’s share of the uses, from none to all.",
    )


def path_chart(study: WordStudy, theme: Theme) -> Chart:
    """The first series has the groups, and the second the words."""
    path, grouping = study.path, study.usage.grouping
    if path is None:
        return Chart()
    (x, y), (word_x, word_y) = path.points.T, path.word_points.T
    names = short_names(study.usage.names, grouping)
    groups = Series("", x, y, theme.accent, marker="circle", details=_uses(study), labels=names)
    words = Series("", word_x, word_y, theme.hint, "points", marker="circle", opacity=0.5, labels=path.words)
    kept = f"This plane keeps {path.kept:.0%} of the spread between the groups"
    return Chart(
        (groups if grouping.ordered else replace(groups, kind="points"), words),
        Axis(shown=False),
        Axis(kept, shown=False),
        naming="none",
        title=f"The path of {_title(study.word, grouping)}",
        caption=study.extent,
    )


def contrast_chart(study: WordStudy, contrast: Contrast, theme: Theme) -> Chart:
    """A series for each group. The first group's words reach to the left."""
    first, second = (study.usage.names[group] for group in contrast.groups)
    (value, low, high), gaps = contrast.gaps[0], contrast.gaps[1].part(slice(None, None, -1))
    sides = (first, Estimates(-value, -high, -low), 0, _RUST), (second, gaps, len(value), _BLUE)
    series = tuple(
        _points_across(name, start + _places(each.value), each, series_colour(colour, theme), side)
        for side, (name, each, start, colour) in enumerate(sides)
    )
    return Chart(
        series,
        Axis(f"Cosine in {second} minus that in {first}, with 95% intervals"),
        Axis(names=(*contrast.words[0], *contrast.words[1][::-1])),
        (Mark("", x=0),),
        title=f"{study.word}: {first} against {second}",
        caption="These words were picked for their gaps, which makes the gaps look larger than they are.",
    )


def shown_words(words: Sequence[Leaning]) -> list[Leaning]:
    """Of very many words, those furthest to each end."""
    half = MOST_SCALE_WORDS // 2
    return [*words[:half], *words[-half:]] if len(words) > MOST_SCALE_WORDS else list(words)


def scale_chart(
    scale: WordScale, words: Sequence[Leaning], theme: Theme, lists: tuple[str, str] = ("", "")
) -> Chart:
    """It has a row for each of `shown_words`. `lists` names the two lists where there are two."""
    shown, series = shown_words(words), []
    for against, name in enumerate(lists):
        if places := [place for place, each in enumerate(shown) if each.against == against]:
            values = Estimates(*np.array([shown[place][1:4] for place in places], np.float64).T)
            colour = series_colour(_RUST if against else _BLUE, theme)
            series.append(_points_across(name, np.array(places, np.float64), values, colour, against))
    basis = scale.interval_basis
    names = tuple(each.word if each.count is None else f"{each.word} ({each.count:,})" for each in shown)
    return Chart(
        tuple(series),
        _leaning_axis(scale),
        Axis(names=names),
        (Mark("", x=0),),
        title=f"Words on {scale.title}",
        caption=" ".join(
            [f"95% intervals allow for {basis}."] * bool(basis)
            + ["Counts are in brackets."] * any(each.count is not None for each in shown)
            + [f"The {len(shown)} of {len(words):,} words that lean most."] * (len(shown) < len(words))
        ),
    )


def tracks_chart(scale: WordScale, tracks: Sequence[Track], theme: Theme) -> Chart:
    """Its groups are those of `track_groups`, and a word has a gap where it has too few uses."""
    grouping, codes = tracks[0].usage.grouping, track_groups(tracks)
    series = []
    for at, track in enumerate(tracks):
        values, uses = np.full((3, len(codes)), np.nan), track.usage.counts[0][codes].tolist()
        values[:, np.searchsorted(codes, track.usage.codes)] = track.leanings
        details = tuple(counted(each, "use") for each in uses)
        series.append(_series(track.word, at, len(tracks), Estimates(*values), grouping, theme, details))
    caption = f"95% intervals over {grouping.unit_noun}s."
    chart = Chart(tuple(series), y=_leaning_axis(scale), marks=(Mark("", y=0),), caption=caption)
    return _by_group(chart, scale.title, [grouping.names[code] for code in codes], grouping)


def track_groups(tracks: Sequence[Track]) -> list[int]:
    """The groups in which any of the words has enough uses."""
    return sorted({code for track in tracks for code in track.usage.codes.tolist()})


def groups_chart(name: str, label: str, values: Estimates, grouping: Grouping, theme: Theme) -> Chart:
    """One score of a list, in every group. Groups that get a row each stand in its order."""
    documents = grouping.totals()
    details = tuple(counted(int(each), "document") for each in documents)
    chart = Chart(
        (_series("", _BLUE, 1, values, grouping, theme, details),),
        y=_score_axis(label, values),
        strip=Strip("Texts", _places(grouping.names), documents, ",.0f"),
    )
    chart = _by_group(chart, name, grouping.names, grouping)
    if not chart.sideways:
        return chart
    order = np.argsort(-values.value, kind="stable")
    rows = replace(chart.series[0], y=order.argsort().astype(np.float64))
    return replace(chart, series=(rows,), y=Axis(names=tuple(grouping.names[at] for at in order)))


def _score_axis(label: str, values: Estimates) -> Axis:
    """The vast interval of a rate from two documents runs off the chart, or it would flatten all the rest."""
    known, highs = (each[np.isfinite(each)] for each in (values.value, values.high))
    reach = 2 * float(known.max(initial=0))
    cut = 0 < reach < highs.max(initial=0) and (values.low[np.isfinite(values.low)] >= 0).all()
    return Axis(f"{label}, with 95% intervals", (-reach / 50, reach) if cut else None)


def _cosine_span(values: Estimates) -> tuple[float, float] | None:
    """An interval from two documents may reach from -1 to 1. It runs off the chart, like a rate's."""
    known = values.value[np.isfinite(values.value)]
    lows, highs = (np.append(each[np.isfinite(each)], known) for each in (values.low, values.high))
    if not len(known) or max(known.min() - lows.min(), highs.max() - known.max()) <= _FURTHEST_REACH:
        return None
    return (
        float(max(lows.min(), known.min() - _FURTHEST_REACH)) - 0.02,
        float(min(highs.max(), known.max() + _FURTHEST_REACH)) + 0.02,
    )


def _by_group(chart: Chart, name: str, groups: Sequence[str], grouping: Grouping) -> Chart:
    """Gives a chart its axis of groups and its title. No line crosses a period that is missing."""
    names = short_names(groups, grouping)
    starts = "Periods are named by their starts." * (names != tuple(groups))
    cut = "Some intervals run off the chart." * _cuts_an_interval(chart)
    named = grouping.ordered and len(groups) > 1 and any(each.name for each in chart.series)
    chart = replace(
        chart,
        series=tuple(replace(each, breaks=grouping.breaks(groups)) for each in chart.series),
        x=Axis(names=names),
        naming="ends" if named else "legend",
        title=_title(name, grouping),
        caption=" ".join(filter(None, (chart.caption, cut, starts))),
    )
    if grouping.ordered or len(groups) <= _MOST_SIDE_BY_SIDE:
        return chart
    series = tuple(replace(each, x=each.y, y=each.x) for each in chart.series)
    marks = tuple(Mark(each.label, each.y, each.x) for each in chart.marks)
    return replace(chart, series=series, x=chart.y, y=chart.x, marks=marks, strip=None)


def _cuts_an_interval(chart: Chart) -> bool:
    least, most = chart.y.range or (-np.inf, np.inf)
    return any(
        each.low is not None and each.high is not None and ((each.low < least) | (each.high > most)).any()
        for each in chart.series
    )


def _series(
    name: str,
    place: int,
    count: int,
    values: Estimates,
    grouping: Grouping,
    theme: Theme,
    details: tuple[str, ...],
) -> Series:
    """A line through periods. Other groups have no order, so they get points, side by side."""
    (dash, marker), colour, x = look(place if count > 1 else 0), series_colour(place, theme), _places(details)
    joined = grouping.ordered and len(x) > 1
    if not joined and count > 1:
        x = x + (place - (count - 1) / 2) * min(0.12 if len(x) <= _MOST_SIDE_BY_SIDE else 0.25, 0.7 / count)
    series = Series(name, x, values.value, colour, "line" if joined else "points", dash=dash, marker=marker)
    return replace(series, low=values.low, high=values.high, details=details)


def _points_across(name: str, rows: Doubles, values: Estimates, colour: str, place: int) -> Series:
    marker = look(place)[1]
    return Series(name, values.value, rows, colour, "points", marker=marker, low=values.low, high=values.high)


def _uses(study: WordStudy) -> tuple[str, ...]:
    return tuple(counted(group.uses, "use") for group in study.groups)


def _places(groups: Sequence[object] | Doubles) -> Doubles:
    return np.arange(len(groups), dtype=np.float64)


def _leaning_axis(scale: WordScale) -> Axis:
    return Axis(f"Leaning: {scale.names[0]} (−) to {scale.names[1]} (+)")


def _title(name: str, grouping: Grouping) -> str:
    return f"{name}, by {grouping.column}" if grouping.column else name
