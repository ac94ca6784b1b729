import threading
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tests.kernels.builds import run_python
from tests.projection.samples import embedding_of, exact_kept, median_move, nearest, noise, topics
from wordscope.core import threads
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.projection import tsne as tsne_module
from wordscope.projection.layout import Layout, LayoutFrame
from wordscope.projection.pca import pca
from wordscope.projection.tsne import MOST_WORDS, tsne, warm_up


def mapped(matrix, rows=slice(None), **options):
    return finish(tsne(embedding_of(matrix), rows, **options))


def frames_of(matrix, **options):
    records = []
    layout = finish(tsne(embedding_of(matrix), slice(None), **options), records.append)
    return [record.layout for record in records if isinstance(record, LayoutFrame)], layout


def assert_sound(layout):
    assert np.isfinite(layout.points).all()
    np.testing.assert_allclose(layout.points.mean(axis=0), 0, atol=1e-4)
    assert np.square(layout.points).sum(axis=1).mean() == pytest.approx(min(1, len(layout) - 1), abs=1e-4)


def test_topics_become_islands_and_the_kept_share_is_true():
    layout = mapped(matrix := topics(600))
    assert (nearest(layout.points, 10) % 6 == np.arange(600)[:, None] % 6).all()
    assert (layout.kept, layout.kept_of) == (
        pytest.approx(exact_kept(matrix, layout.points, 10), abs=1e-3),
        10,
    )
    assert layout.kept > 1.5 * finish(pca(embedding_of(matrix), slice(None))).kept


def test_unrelated_islands_stay_wide_enough_to_label():
    islands = mapped(topics(320, count=8, spread=0.1)).points.reshape(40, 8, 2)
    assert np.linalg.norm(islands.std(axis=0), axis=1).min() > 0.04


def test_frames_run_from_pca_to_the_result_without_a_jump(monkeypatch):
    monkeypatch.setattr(tsne_module, "_FRAME_SECONDS", -1)
    frames, layout = frames_of(matrix := topics(300, spread=1))
    components = finish(pca(embedding_of(matrix), slice(None))).points
    assert np.corrcoef(frames[0].points.ravel(), components.ravel())[0, 1] > 0.999
    np.testing.assert_array_equal(frames[-1].points, layout.points)
    assert max(map(median_move, frames, frames[1:])) < 0.25
    for frame in frames:
        assert_sound(frame)


def test_a_seed_gives_the_same_bits_on_any_number_of_threads():
    one, three, other = (
        mapped(topics(4600), seed=seed, threads=count, live=True) for seed, count in ((7, 1), (7, 3), (8, 1))
    )
    np.testing.assert_array_equal(one.points, three.points)
    assert not np.array_equal(one.points, other.points)


@pytest.mark.parametrize("stage", ["Finding neighbours", "Weighing the neighbours", "Arranging the map"])
def test_closing_the_task_at_any_stage_leaves_no_thread(stage, monkeypatch):
    monkeypatch.setattr(tsne_module, "_FRAME_SECONDS", -1)
    monkeypatch.setattr(threads, "_REPORT_SECONDS", 0)
    before = threading.active_count()
    task = tsne(embedding_of(topics(3200)), slice(None), threads=2)
    assert next(record for record in task if record.stage == stage and record.total).fraction < 1
    task.close()
    assert threading.active_count() == before


@pytest.mark.parametrize("words", [20, 150, 1500])
def test_a_new_snapshot_neither_jumps_nor_flips(words):
    matrix = topics(words, count=12, spread=0.7)
    first = mapped(matrix)
    mirrored = replace(first, points=first.points * np.float32([-1, 1]))
    frames, layout = frames_of(matrix + 0.03 * noise(words, seed=9), previous=mirrored, live=True)
    assert median_move(mirrored, frames[0]) < 0.01
    assert median_move(mirrored, layout) < 0.25


@pytest.mark.parametrize("snapshots", [1, 6])
def test_a_map_begun_on_noise_ends_as_good_as_a_fresh_one(snapshots):
    trained, layout = topics(1200, count=40, spread=0.8), None
    for share in np.arange(snapshots) / snapshots:
        layout = mapped(share * trained + (1 - share) * noise(1200, seed=3), previous=layout, live=True)
    assert mapped(trained, previous=layout).kept > 0.97 * mapped(trained).kept


def test_a_large_live_map_arranges_its_commonest_words_and_puts_the_rest_among_them(monkeypatch):
    matrix = topics(900)
    monkeypatch.setattr(tsne_module, "_LIVE_WORDS", 300)
    layout = mapped(matrix, live=True)
    assert np.array_equal(layout.points[:300], mapped(matrix, range(300), live=True).points)
    closest = (matrix[300:] @ (matrix[:300] / np.linalg.norm(matrix[:300], axis=1)[:, None]).T).argmax(axis=1)
    assert np.median(np.linalg.norm(layout.points[300:] - layout.points[closest], axis=1)) < 0.15
    assert mapped(matrix, previous=layout).kept > 0.97 * mapped(matrix).kept


def test_a_saved_map_takes_in_more_words():
    matrix = topics(400)
    fewer = mapped(matrix, range(200))
    frames, layout = frames_of(matrix, previous=Layout("tsne", fewer.rows, fewer.points))
    assert (nearest(frames[0].points, 1)[:, 0] % 6 == np.arange(400) % 6).all()
    before, after = (each.points[:198].reshape(33, 6, 2).mean(axis=0) for each in (fewer, layout))
    assert np.linalg.norm(after[:, None] - before, axis=2).argmin(axis=1).tolist() == list(range(6))


@pytest.mark.parametrize(
    ("rows", "value"), [([0, 1], 0.5), (range(200), 0.5), (range(100), np.nan), ([], 0.5)], ids=str
)
def test_a_previous_map_that_is_no_guide_is_ignored(rows, value):
    previous = Layout("tsne", np.int32(rows), np.full((len(rows), 2), value, dtype=np.float32))
    np.testing.assert_array_equal(mapped(topics(100), previous=previous).points, mapped(topics(100)).points)


@pytest.mark.parametrize("words", [1, 2, 3, 4, 5, 11, 16, 17, 33])
def test_tiny_vocabularies(words):
    layout = mapped(topics(words, count=2, spread=0.1))
    assert_sound(layout)
    assert (layout.kept is None) == (words == 1)
    if words >= 4:
        assert (nearest(layout.points, 1)[:, 0] % 2 == np.arange(words) % 2).all()


@pytest.mark.parametrize(
    "matrix",
    [np.ones((300, 5)), np.eye(70), noise(90, 1), np.repeat(noise(3), 100, axis=0), 1 + 1e-7 * noise(200)],
    ids=["identical", "equidistant", "one dimension", "three vectors", "nearly identical"],
)
def test_degenerate_vectors(matrix):
    assert_sound(layout := mapped(matrix))
    assert_sound(mapped(matrix, previous=layout, live=True))


@settings(max_examples=60)
@given(arrays(np.float32, st.tuples(st.integers(0, 40), st.integers(1, 5)), elements=st.floats(width=32)))
def test_any_floats_give_a_sound_map(extra):
    matrix = np.vstack([np.ones_like(extra, shape=(1, extra.shape[1])), extra])
    layout = mapped(matrix, live=True)
    assert_sound(layout)
    assert layout.rows.tolist() == np.flatnonzero(embedding_of(matrix).usable).tolist()


def test_no_kernel_reads_out_of_bounds():
    script = (
        "from tests.projection.test_tsne import mapped, noise\n"
        "for words in (2, 3, 16, 17, 65, 515): mapped(noise(words, 5), live=True)"
    )
    run_python("-c", script)


def test_memory_grows_linearly():
    def peak(words):
        matrix = topics(words, dimensions=8)
        tracemalloc.start()
        mapped(matrix, live=True)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    warm_up()
    assert peak(8000) < 4.4 * peak(2000)


@pytest.mark.parametrize(
    ("matrix", "options", "message"),
    [
        (np.ones((MOST_WORDS + 1, 2)), {}, "up to 100,000 words"),
        (np.zeros((4, 2)), {}, "nothing to map"),
        (np.ones((4, 2)), {"rows": []}, "nothing to map"),
        (np.ones((4, 2)), {"perplexity": float("nan")}, "Perplexity must be"),
    ],
)
def test_refusals(matrix, options, message):
    with pytest.raises(WordscopeError, match=message):
        mapped(matrix, **options)
