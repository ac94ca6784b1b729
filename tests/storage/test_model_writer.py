import errno
import os
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

from tests.corpus.makers import write
from tests.storage.samples import (
    MATRIX,
    TEXT,
    WORDS,
    assert_holds,
    bare_model,
    full_model,
    opened,
    random_model,
    saved,
)
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.storage.model_writer import EXPORT_FORMATS, beside, check_output, save_model

EVERY_SUFFIX = [".wordscope", ".wordscope.gz", *EXPORT_FORMATS.values()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("suffix", [".bin", ".txt", ".vec", ".bin.gz", ".txt.gz", ".vec.gz"])
def test_gensim_reads_back_the_same_bits(tmp_path, suffix):
    model = random_model(200, 17)
    path = saved(model, tmp_path / f"v{suffix}")
    theirs = KeyedVectors.load_word2vec_format(path, binary=".bin" in suffix)
    assert_holds(model, theirs.index_to_key, theirs.vectors)


def test_text_holds_every_kind_of_float_exactly_and_always_with_a_point(tmp_path):
    numbers = np.random.default_rng(2).integers(0, 2**32, 100_000, np.uint32).view(np.float32)
    edges = [0, -0.0, 1, 10, 1e-45, 3.4028235e38, 7.038531e-26, 16777216, 0.1, 999999.94, 1e10, 9.9999e-5]
    numbers = np.concatenate([np.float32(edges), numbers[np.isfinite(numbers)]])
    path = saved(bare_model(["row"], numbers[None]), tmp_path / "v.txt")
    fields = path.read_text().split()[3:]
    assert fields[:4] == ["0.0", "-0.0", "1.0", "10.0"]
    assert all("." in field for field in fields)
    assert np.array([float(field) for field in fields], np.float32).tobytes() == numbers.tobytes()


def test_numbers_are_read_as_python_reads_them(tmp_path):
    random = np.random.default_rng(3)
    values = random.standard_normal(20_000) * 10.0 ** random.integers(-44, 18, 20_000)
    fields = [format(value, [".6f", ".9g", ".18e", ".30f", "E"][n % 5]) for n, value in enumerate(values)]
    path = write(tmp_path / "v.txt", "".join(f"w{n} 1 {field}\n" for n, field in enumerate(fields)).encode())
    expected = np.array([float(field) for field in fields], np.float32)
    np.testing.assert_array_equal(opened(path).model.embedding.matrix[:, 1], expected)


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_spaces_become_underscores_without_collisions(tmp_path, name):
    notices = finish(save_model(bare_model(["a b", "a_b", "a\tb", "a_b_2"]), tmp_path / name))
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=".bin" in name)
    assert theirs.index_to_key == ["a_b_3", "a_b", "a_b_4", "a_b_2"]
    assert "2 words" in notices[0]


def test_projector_metadata_has_a_header_only_above_two_columns(tmp_path):
    saved(bare_model(['"oak', "an elm", "a\tfern", "moss"]), tmp_path / "bare.tsv")
    assert (tmp_path / "bare_metadata.tsv").read_bytes() == b'"oak\nan elm\na_fern\nmoss\n'
    np.testing.assert_array_equal(np.loadtxt(tmp_path / "bare.tsv", np.float32, delimiter="\t"), MATRIX)
    saved(full_model(), tmp_path / "counted.tsv")
    assert (tmp_path / "counted_metadata.tsv").read_bytes().startswith(b"word\tcount\noak\t9\n")


def test_numpy_reads_the_matrix_and_the_words_lie_beside_it(tmp_path):
    np.testing.assert_array_equal(np.load(saved(bare_model(), tmp_path / "v.npy")), MATRIX)
    assert (tmp_path / "v_words.txt").read_text().split() == WORDS


@pytest.mark.parametrize("suffix", EVERY_SUFFIX)
def test_a_full_disk_or_cancelling_leaves_the_old_files_whole(tmp_path, monkeypatch, suffix):
    path = saved(bare_model(), tmp_path / f"v{suffix}")
    before = contents(tmp_path)
    saving = save_model(random_model(50, 3), path)
    next(saving)
    saving.close()
    assert contents(tmp_path) == before

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(WordscopeError, match="No space left"):
        saved(random_model(50, 3), path)
    assert contents(tmp_path) == before
    assert_holds(opened(path).model)


def test_a_disk_that_fills_in_mid_write_leaves_the_old_file_whole(tmp_path):
    resource = pytest.importorskip("resource")
    path = saved(bare_model(), tmp_path / "v.wordscope")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5_000_000, usual[1]))
    try:
        with pytest.raises(WordscopeError, match="Cannot write"):
            saved(random_model(10_000, 200), path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert list(tmp_path.iterdir()) == [path]
    assert_holds(opened(path).model)


def test_a_kill_in_mid_save_leaves_the_old_file_whole(tmp_path):
    path = saved(bare_model(), tmp_path / "v.wordscope")
    script = (
        "import sys; from tests.storage.samples import *;"
        "saving = save_model(random_model(20_000, 100), sys.argv[1]);"
        "next(saving); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as process:
        assert process.stdout.readline()
        process.kill()
    assert_holds(opened(path).model)


def test_an_output_is_checked_before_the_work(tmp_path):
    source = write(tmp_path / "v_words.txt", TEXT)
    for name, cause in {"v.doc": "suffix", "gone/v.bin": "does not exist", "v.npy": "also an input"}.items():
        with pytest.raises(WordscopeError, match=cause):
            check_output(tmp_path / name, [source])
    check_output(tmp_path / "v.BIN.gz", [source])
    assert list(tmp_path.iterdir()) == [source]


def test_a_name_beside_another_is_free_and_keeps_its_format(tmp_path):
    first = beside(tmp_path / "v1.2.bin.gz", "interrupted")
    assert first.name == "v1.2-interrupted.bin.gz"
    first.touch()
    assert beside(tmp_path / "v1.2.bin.gz", "interrupted").name == "v1.2-interrupted-2.bin.gz"


@pytest.mark.parametrize(("name", "words"), [("s.tsv", "s_metadata.tsv"), ("s.npy", "s_words.txt")])
def test_the_file_of_words_is_replaced_only_if_it_is_an_unchanged_export(tmp_path, name, words):
    def assert_spared():
        before = contents(tmp_path)
        for attempt in (check_output, lambda path: saved(bare_model(), path)):
            with pytest.raises(WordscopeError, match=f"would replace .*{words}"):
                attempt(tmp_path / name)
        assert contents(tmp_path) == before

    own = write(tmp_path / words, b"oak\nelm\nfern\nmoss\n")
    assert_spared()
    own.unlink()
    saved(random_model(9, 3), tmp_path / name)
    assert_holds(opened(saved(bare_model(), tmp_path / name)).model)
    write(own, own.read_bytes().replace(b"oak", b"ash"))
    assert_spared()


def test_a_file_of_words_that_appears_during_the_export_is_spared(tmp_path):
    saving = save_model(bare_model(), tmp_path / "s.npy")
    next(saving)
    write(tmp_path / "s_words.txt", b"mine")
    with pytest.raises(WordscopeError, match="would replace"):
        finish(saving)
    assert contents(tmp_path) == {"s_words.txt": b"mine"}
