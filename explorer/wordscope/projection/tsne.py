"""t-SNE (van der Maaten and Hinton 2008) by cosine, as a task that shows its frames."""

import math
import time
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from wordscope.core.arrays import Floats, Ids
from wordscope.core.errors import WordscopeError
from wordscope.core.machine import require_memory, usable_cores
from wordscope.core.tasks import Progress, Task, finish
from wordscope.projection.blocks import mappable_rows, spread_sample
from wordscope.projection.layout import Layout, LayoutFrame
from wordscope.projection.neighbour_recall import (
    SAMPLED_WORDS,
    checked_neighbours,
    kept_share,
    with_kept_share,
)
from wordscope.projection.out_of_sample import place_rows
from wordscope.projection.pca import principal_layout
from wordscope.projection.schedule import Schedule, restart_fraction_of, schedule_for
from wordscope.text.vocabulary import Vocabulary
from wordscope.vectors.embedding import Embedding, Rows
from wordscope.vectors.search import nearest_within

if TYPE_CHECKING:
    from wordscope.projection.descent import Descent

MOST_WORDS = 100_000
PERPLEXITY = 30
MOST_PERPLEXITY = 200
_STAGE = "Arranging the map"
_FRAME_SECONDS = 0.05
# A live map of more than twice this many words arranges only these, or it would seldom move.
_LIVE_WORDS = 6_000
_SCATTER = 0.02
_USUAL_ASPECT = 1.5


def tsne(
    embedding: Embedding,
    rows: Rows,
    *,
    perplexity: float = PERPLEXITY,
    seed: int = 1,
    previous: Layout | None = None,
    live: bool = False,
    threads: int | None = None,
) -> Task[Layout]:
    """Map these rows, from their principal components or onward from `previous`.

    A `live` run is a short one on one thread, for a snapshot in mid-training. The same arguments give the
    same bits, whatever the threads.
    """
    threads = threads or (1 if live else usable_cores())
    mapped = yield from mappable_rows(embedding, rows)
    _check(embedding, len(mapped), perplexity)
    if live and len(mapped) > 2 * _LIVE_WORDS:
        first = mapped[:_LIVE_WORDS]
        core = yield from tsne(
            embedding, first, perplexity=perplexity, seed=seed, previous=previous, live=True
        )
        return (yield from _with_the_rest(embedding, core, mapped, seed, threads))
    if previous is not None and _can_continue(embedding, previous, mapped):
        start = yield from place_rows(embedding, previous, mapped, threads)
    else:
        previous, start = None, (yield from principal_layout(embedding, mapped)).points
    # Words with equal vectors feel equal forces, and would never part.
    jitter = np.random.default_rng(seed).normal(0, 1e-3, start.shape).astype(np.float32)
    layout = Layout("tsne", mapped, _standardised(_standardised(start) + jitter))
    yield LayoutFrame(_STAGE, layout=layout)
    if len(mapped) == 1:
        return layout

    from wordscope.projection.affinities import affinities
    from wordscope.projection.descent import Descent

    perplexity = fitting_perplexity(len(mapped), perplexity)
    nearest = yield from nearest_within(
        embedding.matrix[mapped], _neighbours_for(perplexity), threads=threads
    )
    graph = yield from affinities(nearest, perplexity)
    # On first use the next step compiles, and should not seem to be the end of the last.
    yield Progress(_STAGE)
    sample, count = spread_sample(len(mapped), SAMPLED_WORDS), checked_neighbours(len(mapped))
    true_neighbours = nearest.rows[sample, :count]
    restart_fraction = 1.0
    if previous is not None:
        still_kept = yield from kept_share(layout.points, sample, true_neighbours)
        restart_fraction = restart_fraction_of(previous.kept, still_kept, count / (len(mapped) - 1))
    schedule = schedule_for(len(mapped), restart_fraction, live=live)
    with closing(Descent(graph, layout.points * schedule.first_radius, threads)) as descent:
        layout = yield from _arrange(descent, schedule, layout, may_turn=previous is None and not live)
    kept = yield from kept_share(layout.points, sample, true_neighbours)
    return replace(layout, kept=kept, kept_of=count)


def _with_the_rest(embedding: Embedding, core: Layout, rows: Ids, seed: int, threads: int) -> Task[Layout]:
    """Put the words that were not arranged among their nearest that were, each a little to one side."""
    points = yield from place_rows(embedding, core, rows, threads)
    rest = points[len(core) :]
    rest += np.random.default_rng(seed).normal(0, _SCATTER, rest.shape)
    return (yield from with_kept_share(embedding, Layout("tsne", rows, points), threads))


def fitting_perplexity(words: int, asked: float) -> float:
    """A word that has most of the map for neighbours says nothing about where it belongs."""
    return min(asked, max(1.5, (words - 1) / 4))


def warm_up() -> None:
    """Compile or load every kernel that a map needs."""
    words = Vocabulary(list("abcdefgh"))
    finish(tsne(Embedding(words, np.eye(len(words), dtype=np.float32)), range(len(words)), live=True))


def _neighbours_for(perplexity: float) -> int:
    # Three times the perplexity is usual. On word vectors twice keeps as many true neighbours.
    return max(10, math.ceil(2 * perplexity) + 4)


def _check(embedding: Embedding, words: int, perplexity: float) -> None:
    if words > MOST_WORDS:
        raise WordscopeError(f"t-SNE maps up to {MOST_WORDS:,} words, not {words:,}. Choose fewer, or PCA.")
    if not 1 <= perplexity <= MOST_PERPLEXITY:
        raise WordscopeError(f"Perplexity must be between 1 and {MOST_PERPLEXITY}, not {perplexity}.")
    size = words * (8 * embedding.dimensions + 40 * _neighbours_for(perplexity))
    require_memory(size, f"A t-SNE map of {words:,} words", "Choose fewer, or PCA.")


def _can_continue(embedding: Embedding, previous: Layout, rows: Ids) -> bool:
    """A map that holds few of these words is a worse start than their principal components."""
    if not len(previous) or previous.rows.max() >= len(embedding) or not np.isfinite(previous.points).all():
        return False
    return previous.method == "tsne" and bool((previous.positions_of(rows) >= 0).mean() >= 0.05)


def _arrange(descent: "Descent", schedule: Schedule, start: Layout, *, may_turn: bool) -> Task[Layout]:
    """If it `may_turn`, the map comes to lie across the picture during the second half of the steps."""
    half, angle = schedule.steps // 2, 0.0

    def shown(done: int) -> Layout:
        places = _as_complex(_turned_towards(start.points, _standardised(descent.points)))
        return replace(
            start, points=_as_points(places * np.exp(1j * angle * (done - half) / (schedule.steps - half)))
        )

    due = time.perf_counter() + _FRAME_SECONDS
    for done, _ in enumerate(descent.follow(schedule), 1):
        if may_turn and done == half:
            angle = _best_fitting_angle(shown(done).points)
        if time.perf_counter() > due:
            yield LayoutFrame(_STAGE, done, schedule.steps, layout=shown(done))
            due = time.perf_counter() + _FRAME_SECONDS
    layout = shown(schedule.steps)
    yield LayoutFrame(_STAGE, schedule.steps, schedule.steps, layout=layout)
    return layout


def _standardised(points: Floats) -> Floats:
    """Centred, with a root mean square radius of 1."""
    places = _as_complex(points)
    centred = places - places.mean()
    return _as_points(centred / (centred.std() or 1))


def _turned_towards(reference: Floats, points: Floats) -> Floats:
    """Turning a t-SNE map changes nothing in it, so it may as well face the way it began."""
    places = _as_complex(points)
    turn = (_as_complex(reference) * places.conj()).sum()
    return _as_points(places * (turn / abs(turn) if turn else 1))


def _best_fitting_angle(points: Floats) -> float:
    """The turn that makes the map largest in a picture that is wider than high."""
    places, angles = _as_complex(points), np.radians(np.arange(-85, 90, 5))
    turned = (places * np.exp(1j * angle) for angle in angles)
    return float(
        angles[np.argmin([max(np.ptp(each.real) / _USUAL_ASPECT, np.ptp(each.imag)) for each in turned])]
    )


def _as_complex(points: Floats) -> np.typing.NDArray[np.complex128]:
    return np.ascontiguousarray(points, dtype=np.float64).view(np.complex128)[:, 0]


def _as_points(places: np.typing.NDArray[np.complex128]) -> Floats:
    return places.astype(np.complex64).view(np.float32).reshape(-1, 2)
