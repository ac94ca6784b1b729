import errno
import os
import shutil

import pytest

from tests.corpus.makers import write
from tests.storage.samples import assert_holds, bare_model, is_mapped, opened, random_model, saved
from wordscope.core.errors import WordscopeError
from wordscope.io import array_cache
from wordscope.io.folders import cache_folder
from wordscope.storage import cache, model_reader
from wordscope.storage.zip_arrays import Members

MODEL = random_model(500, 20)
EXPECTED = (MODEL.vocabulary.words, MODEL.embedding.matrix)


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(cache, "MAPPED_FROM", 1)
    monkeypatch.setattr(array_cache, "_SMALLEST_MAPPED", 1)
    monkeypatch.setattr(array_cache, "_SAMPLED_FROM", 1000)
    monkeypatch.setattr(array_cache, "_SAMPLE_STEP", 777)


def entries():
    return sorted(cache_folder("vectors").iterdir())


def test_a_file_is_parsed_once_and_keeps_its_notices(tmp_path, monkeypatch):
    path = saved(MODEL, tmp_path / "v.txt")
    write(path, path.read_bytes().replace(b"500 20", b"501 20"))
    first = opened(path)
    monkeypatch.delattr(model_reader, "read_blocks")
    again = opened(path)
    assert_holds(again.model, *EXPECTED)
    assert is_mapped(again.model.embedding.matrix)
    assert again.notices == first.notices != ()


@pytest.mark.parametrize("name", ["v.bin", "v.wordscope"])
def test_a_long_list_of_words_survives_being_taken_in_pieces(tmp_path, name):
    model = random_model(120_000, 2)
    assert_holds(opened(saved(model, tmp_path / name)).model, model.vocabulary.words, model.embedding.matrix)


def test_changed_vectors_or_words_are_read_again(tmp_path):
    path = saved(MODEL, tmp_path / "v.tsv")
    opened(path)
    words = tmp_path / "v_metadata.tsv"
    write(words, words.read_bytes().replace(b"w0\n", b"first\n"))
    assert opened(path).model.vocabulary.words[0] == "first"
    words.unlink()
    assert len(opened(saved(random_model(7, 20), path)).model.embedding) == 7


@pytest.mark.parametrize(
    "damage",
    [lambda old: old[:5000], lambda old: bytes(9000) + old[9000:], lambda old: old[::-1], lambda _: b""],
)
def test_a_damaged_entry_is_made_again(tmp_path, damage):
    path = saved(MODEL, tmp_path / "v.bin")
    opened(path)
    (entry,) = entries()
    write(entry / "matrix", damage((entry / "matrix").read_bytes()))
    assert_holds(opened(path).model, *EXPECTED)


@pytest.mark.parametrize("name", ["v.bin", "v.wordscope"])
def test_without_a_cache_the_file_opens_in_memory(tmp_path, home, monkeypatch, name):
    path = saved(MODEL, tmp_path / name)
    (home / "cache").touch()
    assert_holds(opened(path).model, *EXPECTED)
    (home / "cache").unlink()

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert_holds(opened(path).model, *EXPECTED)
    assert entries() == []


def test_cancelling_leaves_nothing_behind(tmp_path):
    task = model_reader.open_model(saved(MODEL, tmp_path / "v.bin"))
    assert [next(task).done, next(task).done] == [0, 500]
    task.close()
    assert entries() == []


def test_the_cache_keeps_to_its_limit(tmp_path, monkeypatch):
    monkeypatch.setitem(vars(cache.VECTORS), "limit", 200_000)
    for number in range(8):
        opened(saved(MODEL, tmp_path / f"{number}.bin"))
    assert 0 < sum(file.stat().st_size for entry in entries() for file in entry.iterdir()) <= 200_000


def test_a_model_file_is_mapped_once_its_checksum_has_held(tmp_path):
    path = saved(MODEL, tmp_path / "v.wordscope")
    matrix = opened(path).model.embedding.matrix
    assert is_mapped(matrix)
    assert matrix.ctypes.data % 64 == 0
    assert_holds(opened(path).model, *EXPECTED)
    damaged = path.read_bytes().replace(matrix[250].tobytes(), matrix[0].tobytes())
    with pytest.raises(WordscopeError, match="damaged"):
        opened(write(tmp_path / "copy.wordscope", damaged))


@pytest.mark.parametrize("name", ["v.wordscope", "v.npy", "v.bin"])
def test_an_open_model_outlives_whatever_is_copied_over_its_file(tmp_path, name):
    path = saved(MODEL, tmp_path / name)
    model = opened(path).model
    assert is_mapped(model.embedding.matrix)
    other = saved(bare_model(EXPECTED[0], -EXPECTED[1]), tmp_path / f"other-{name}")
    shutil.copyfile(other, path)
    assert_holds(model, *EXPECTED)
    assert_holds(opened(path).model, EXPECTED[0], -EXPECTED[1])
    path.write_bytes(b"")
    assert_holds(model, *EXPECTED)


@pytest.mark.parametrize(("half", "limit"), [(False, None), (True, None), (False, 70)])
def test_a_model_file_is_copied_to_the_cache_only_once(tmp_path, monkeypatch, half, limit):
    path = saved(MODEL, tmp_path / "v.wordscope", half_precision=half)
    opened(path, limit)
    monkeypatch.delattr(Members, "copy_rows")
    matrix = EXPECTED[1].astype("f2") if half else EXPECTED[1]
    assert_holds(opened(path, limit).model, EXPECTED[0][:limit], matrix[:limit])
