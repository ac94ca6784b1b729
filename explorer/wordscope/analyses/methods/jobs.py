"""What each job did, in sentences. The jobs' modules are not imported, as most results need none of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Final

from wordscope.analyses.methods import references as works
from wordscope.analyses.methods.references import cite
from wordscope.analyses.methods.training import about_settings
from wordscope.core.wording import counted
from wordscope.text.frequency import is_shuffled

if TYPE_CHECKING:
    from wordscope.analyses.align import Aligned
    from wordscope.analyses.analogy import Completion
    from wordscope.analyses.compare import Comparison
    from wordscope.analyses.differences import DifferingWords
    from wordscope.analyses.documents import ScoredDocuments
    from wordscope.analyses.evaluate import Scores
    from wordscope.analyses.map import MapOfWords
    from wordscope.analyses.passages import FoundPassages
    from wordscope.analyses.scale import OnScale
    from wordscope.analyses.sweep import Swept
    from wordscope.analyses.translate import Translations
    from wordscope.analyses.uses import WordUses
    from wordscope.study.grouping import Grouping
    from wordscope.study.space import UseSpace

Sentences = Iterator[str]

_THEMES = (
    "Themes are groups in the full, centred vectors under the constant Potts model "
    f"{cite(works.POTTS)}, found by local moves as in the Louvain method {cite(works.LOUVAIN)}. "
    "A group was kept only if chance would not make one as tight."
)
_WEIGHTS = "in which frequent words weigh less"
_SETS = {"wordsim": works.WORDSIM, "simlex": works.SIMLEX, "google": works.WORD2VEC}


def _analogy(result: Completion) -> Sentences:
    name = "3CosAdd" if result.request.method == "add" else "3CosMul"
    inputs = "allowed as answers" if result.request.allow_inputs else "left out"
    yield f"Answers were ranked by {name} {cite(works.ANALOGIES)}, with the question's own words {inputs}."


def _map(result: MapOfWords) -> Sentences:
    request, layout = result.request, result.word_map.layout
    words = f"The unit vectors of {counted(len(layout), 'word')}"
    if layout.method == "tsne":
        from wordscope.projection.schedule import schedule_for
        from wordscope.projection.tsne import fitting_perplexity

        asked = (
            f", with perplexity {fitting_perplexity(len(layout), request.perplexity):g} and seed "
            f"{request.seed}"
        )
        yield f"{words} were mapped by Barnes-Hut t-SNE {cite(works.TSNE, works.BARNES_HUT)}{asked}."
        if schedule_for(len(layout), 1, live=False).heavy_tail:
            yield "After the exaggeration, the kernel had a heavier tail than usual: (1 + d²)^(−3/4)."
    elif layout.method == "pca":
        across, up = (f"{each + 1} ({layout.explained[each]:.1%})" for each in layout.components)
        yield (
            f"{words} were projected onto principal components {across} and {up}, with their share of "
            "variance."
        )
    else:
        yield (
            f"{words} were placed by their cosines with the differences between the means of the axes' ends."
        )
    if layout.kept is not None:
        yield f"The picture {layout.faithfulness}."
    if result.scene.regions or request.colour == "theme":
        yield _THEMES


def _evaluate(result: Scores) -> Sentences:
    def named(name: str) -> str:
        work = next((work for key, work in _SETS.items() if name.lower().startswith(key)), None)
        return f"{name} {cite(work)}" if work else name

    yield f"The vectors were scored on {', '.join(named(each.name) for each in result.scores)}."
    yield (
        "Analogies are scored by accuracy and word pairs by Spearman's correlation, over the items "
        "in the vocabulary."
    )
    shuffled = is_shuffled(result.request.model.vocabulary)
    which = "the set's own" if shuffled else "the earliest"
    yield f"Letter case was ignored, and {which} spelling of a word gave its vector."


def _sweep(result: Swept) -> Sentences:
    yield f"Each of {len(result.trials)} settings was trained by word2vec {cite(works.WORD2VEC)}"
    yield f"with {result.request.seeds} seeds, and differences were set against the spread between seeds."
    yield f"The settings were: {'; '.join(trial.label for trial in result.trials)}."


def _compare(result: Comparison) -> Sentences:
    compared = result.changes.compared
    floor, nearest = compared.measure.floor, compared.measure.neighbours
    if controlled := result.controlled:
        yield "It was split into “{}” and “{}”, and copies were left out of each side.".format(
            *result.public_titles
        )
        yield (
            f"Each side was trained {controlled.options.runs} times "
            f"{about_settings(controlled.settings)} for the first."
        )
    often = f" seen at least {floor:,} times on both sides" if floor else ""
    yield (
        f"{counted(len(compared.words), 'word')}{often} were ranked by the share of their nearest neighbours"
    )
    yield f"on one side that are not among them on the other {cite(works.USAGE_CHANGE)},"
    yield f"averaged over the nearest {nearest:,} and over a quarter and a sixteenth as many."
    if controlled:
        yield (
            "A word is beyond noise if every seed puts it more than three standard deviations above "
            "the change"
        )
        yield f"expected of it in {controlled.options.runs} random splits."


def _align(result: Aligned) -> Sentences:
    if result.rotation is None:
        yield "Both models were centred, and neither was rotated."
    else:
        yield (
            "Both models were normalised and centred, and the source was rotated onto the target by "
            "orthogonal"
        )
        yield f"Procrustes {cite(works.PROCRUSTES)} on {counted(len(result.alignment.fitted), 'word pair')}."
    if result.request.refine:
        yield "The rotation was refined with the words that became each other's best translation."
    if result.accuracy:
        trials = counted(len(result.accuracy.trials), "test word")
        yield f"Precision was measured on {trials}, with translations ranked by CSLS {cite(works.CSLS)}."


def _translate(result: Translations) -> Sentences:
    yield from _align(result.request.alignment)
    measure = f"CSLS {cite(works.CSLS)}" if result.request.measure == "csls" else "cosine"
    yield f"The word's translations were ranked by {measure}."


def _use_vectors(space: UseSpace | None, given: bool = False) -> Sentences:
    from wordscope.study.space import WINDOW

    works_used = cite(works.A_LA_CARTE, works.EMBEDDING_REGRESSION)
    weights = "" if given else f" {_WEIGHTS},"
    fitted = "given" if given or space is None else f"fitted on this text (mean cosine {space.fit:.2f})"
    yield f"Each use of a word was embedded à la carte {works_used},"
    yield f"as the mean of the vectors of {WINDOW} words on each side within its sentence,{weights}"
    yield f"times a matrix {fitted}."


def _intervals(grouping: Grouping) -> str:
    return (
        f"The 95% intervals of groups come from a jackknife over {grouping.unit_noun}s, with copies as one."
    )


def _groups(grouping: Grouping, fewest: int | None = None) -> Sentences:
    if grouping.column:
        periods = f", in periods of {grouping.period}" if grouping.every else ""
        yield f"Documents were grouped by {grouping.column}{periods}."
        if fewest:
            yield f"Groups with fewer than {fewest:,} uses were left out."


def _uses(result: WordUses) -> Sentences:
    from wordscope.study.verdict import SHUFFLES

    request, units = result.request, f"{result.grouping.unit_noun}s"
    yield from _use_vectors(result.space, request.transform is not None)
    yield from _groups(result.grouping, request.min_uses)
    corrected = (
        "" if request.uncorrected else f", corrected for the noise of few uses {cite(works.NOISY_MEANS)}"
    )
    yield f"Closeness is the cosine of a group's mean vector{corrected}."
    yield _intervals(result.grouping)
    if any(each.verdict.test for each in result.studies):
        yield (
            f"The spread of the groups' means was tested against up to {SHUFFLES:,} shuffles of whole "
            f"{units}."
        )
    if any(each.verdict.peers is not None for each in result.studies):
        yield "Its size beyond chance was compared with those of the words nearest in frequency."
    if any(len(each.senses) > 1 for each in result.studies):
        yield "Senses are k-means clusters of the uses that recur in random halves of the documents."


def _differences(result: DifferingWords) -> Sentences:
    from wordscope.study.differences import FALSE_SHARE

    yield from _use_vectors(result.space)
    yield from _groups(result.grouping, result.request.min_uses)
    yield (
        f"For words seen at least {result.request.floor:,} times, the spread of the groups' means was tested"
    )
    yield f"against shuffles of whole {result.grouping.unit_noun}s, with the false discovery rate held at"
    yield f"{FALSE_SHARE:.0%} {cite(works.FALSE_DISCOVERIES)}."


def _scale(result: OnScale) -> Sentences:
    yield (
        f"A word's leaning on the scale {cite(works.SCALES)} is its mean cosine with the words of the "
        "high end"
    )
    yield "minus that with those of the low end."
    yield result.about_intervals
    if result.association:
        yield f"The two lists were compared by the word embedding association test {cite(works.WEAT)},"
        yield "with the sample standard deviation, a two-sided permutation test,"
        yield "and an interval from resampling all four lists."
    if result.grouping:
        yield from _use_vectors(result.space)
        yield from _groups(result.grouping, result.request.min_uses)
        yield _intervals(result.grouping)


def _documents(result: ScoredDocuments) -> Sentences:
    yield "Each document was scored by the list's hits per 10,000 words, and by the cosine of its"
    yield f"mean vector, {_WEIGHTS}, with the list's mean {cite(works.DICTIONARIES)}."
    yield from _groups(result.grouping)
    if result.grouping.column:
        yield _intervals(result.grouping)


def _passages(result: FoundPassages) -> Sentences:
    from wordscope.study.scoring import PASSAGE_WORDS

    yield f"Passages of about {PASSAGE_WORDS} words were ranked by"
    if result.request.rank == "count":
        yield "their hits of the list."
    else:
        yield f"the cosine of their mean vector, {_WEIGHTS}, with the query's {cite(works.DICTIONARIES)}."


# For each job, its one sentence or what writes its several.
JOBS: Final[dict[str, str | Callable[[Any], Sentences]]] = {
    "vocabulary": "Its words were counted.",
    "train": "",
    "sweep": _sweep,
    "moved": "Words were ranked by how far training moved them from their starting vectors.",
    "neighbours": "Neighbours were ranked by cosine, in an exact search.",
    "similarity": "Similarity is the cosine of the two words' vectors.",
    "analogy": _analogy,
    "odd_one_out": "The words were ranked by their cosine with the mean of their unit vectors.",
    "sentences": "Every sentence with the query was retrieved.",
    "uses": _uses,
    "differences": _differences,
    "scale": _scale,
    "grow": "Words were suggested by their cosine with the list's mean, steered away from any rejected.",
    "documents": _documents,
    "passages": _passages,
    "matrix": "Each cell of the matrix is the cosine of two words.",
    "map": _map,
    "themes": _THEMES,
    "evaluate": _evaluate,
    "compare": _compare,
    "align": _align,
    "translate": _translate,
}
