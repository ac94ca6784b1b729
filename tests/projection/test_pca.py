import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from tests.projection.samples import embedding_of, exact_kept, median_move, noise, topics, unit
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.projection.pca import pca


def mapped(matrix, rows=slice(None), **options):
    return finish(pca(embedding_of(matrix), rows, **options))


@pytest.mark.parametrize("components", [(0, 1), (4, 2), (0, 15)])
@pytest.mark.parametrize("common_part", [0, 300])
def test_it_equals_the_singular_value_decomposition(components, common_part, monkeypatch):
    monkeypatch.setattr("wordscope.core.arrays._BLOCK_VALUES", 999)
    matrix = common_part + noise(500) * np.geomspace(1, 0.1, 24)
    layout = mapped(matrix, components=components)
    left, values, _ = np.linalg.svd(unit(matrix) - unit(matrix).mean(axis=0), full_matrices=False)
    expected = (left * values)[:, components]
    expected *= np.sign((expected * layout.points).sum(axis=0))
    np.testing.assert_allclose(layout.points, expected, atol=1e-3 * np.abs(expected).max())
    shares = np.square(values) / np.square(values).sum()
    np.testing.assert_allclose(layout.explained, shares[: max(10, components[1] + 1)], rtol=1e-3)


@pytest.mark.parametrize("rows", [range(300), range(299, 0, -2), range(0, 300, 10)], ids=str)
def test_the_kept_share_counts_neighbours_among_the_mapped_words(rows):
    layout = mapped(matrix := topics(300), rows)
    assert layout.kept == pytest.approx(exact_kept(matrix[list(rows)], layout.points, 10), abs=2e-3)


def test_repeats_and_rows_without_a_direction_are_left_out():
    matrix = topics(9)
    matrix[2], matrix[4, 0], matrix[5, 1] = 0, np.nan, np.inf
    layout = mapped(matrix, [7, 2, 1, 4, 7, 5, 0, 3])
    assert layout.rows.tolist() == [7, 1, 0, 3]
    assert layout.positions_of([0, 2, 7, 8]).tolist() == [2, -1, 0, -1]
    np.testing.assert_array_equal(layout.points, mapped(matrix, [7, 1, 0, 3]).points)


@pytest.mark.parametrize("signs", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_it_keeps_the_orientation_of_the_last_picture(signs):
    first = mapped(topics(200))
    previous = replace(first, points=first.points * np.float32(signs))
    assert median_move(previous, mapped(topics(200) + 0.01 * noise(200, seed=4), previous=previous)) < 0.02


@pytest.mark.parametrize("seed", range(6))
def test_components_that_trade_places_turn_the_picture_without_mirroring_it(seed):
    matrix = noise(300, 3, seed) + np.array([0, 0, 20])
    previous = mapped(matrix * [1.3, 1, 1])
    assert np.linalg.det(previous.points.T @ mapped(matrix * [1, 1.3, 1], previous=previous).points) > 0


@pytest.mark.parametrize("matrix", [np.ones((1, 4)), np.ones((30, 4)), noise(30, 1), noise(2)])
def test_degenerate_vectors(matrix):
    layout = mapped(matrix, previous=mapped(matrix))
    assert np.isfinite(layout.points).all()
    assert sum(layout.explained[1:]) == pytest.approx(0, abs=1e-5)


def test_a_component_that_does_not_exist_is_refused():
    with pytest.raises(WordscopeError, match="components 1 to 24"):
        mapped(noise(50), components=(0, 24))


def test_a_memory_mapped_matrix_is_never_copied(tmp_path, monkeypatch):
    monkeypatch.setattr("wordscope.core.arrays._BLOCK_VALUES", 1 << 16)
    np.save(tmp_path / "matrix.npy", topics(30_000, dimensions=300).astype(np.float32))
    embedding = embedding_of(np.load(tmp_path / "matrix.npy", mmap_mode="r"))
    finish(pca(embedding, range(50)))
    tracemalloc.start()
    layout = finish(pca(embedding, slice(None)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(layout) == 30_000
    assert peak < embedding.matrix.nbytes / 3


def test_what_the_window_imports_loads_no_heavy_library():
    modules = ", ".join(
        f"wordscope.projection.{name}" for name in ("tsne", "axes", "regions", "analogy_plane")
    )
    script = f"import sys, {modules}; assert not {{'numba', 'scipy'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
