import bz2
import gzip
import lzma
import pickle
import struct

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from tests.corpus.makers import write, zipped
from tests.storage.samples import (
    MATRIX,
    ROWS,
    TEXT,
    WORDS,
    assert_holds,
    binary,
    opened,
    random_model,
    saved,
)
from wordscope.core import machine
from wordscope.core.errors import WordscopeError
from wordscope.io import compressed
from wordscope.storage.detect_format import SeveralModels, is_model
from wordscope.storage.model_reader import CutShort, survey

NUMBERS = b"1.0\t0.5\t0.25\n0.75\t0.5\t-0.125\n-0.5\t2.0\t0.1\n0.3\t-1.0\t4.0\n"
SAME_VECTORS = {
    "word2vec": TEXT,
    "glove": ROWS,
    "no last line break": TEXT[:-1],
    "windows": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b" \r\n"),
    "old mac": TEXT.replace(b"\n", b"\r"),
    "powershell": TEXT.decode().encode("utf-16"),
    "tabs": TEXT.replace(b" ", b"\t"),
    "padded": b"\n" + TEXT.replace(b" ", b"   ").replace(b"\n", b"\n \n  "),
    "decimal commas": TEXT.replace(b".", b","),
    "exponents": TEXT.replace(b"0.25", b"+2.5E-01").replace(b"4.0", b".4e1").replace(b"2.0", b"2"),
    "binary": binary(),
    "binary without line breaks": binary(ending=b""),
    "gzip": gzip.compress(binary()),
    "bzip2": bz2.compress(TEXT),
    "xz": lzma.compress(ROWS),
}
NOT_VECTORS = {
    "web page": b"\n<!DOCTYPE html><html><body>Sign in</body></html>",
    "pickle": pickle.dumps({"vectors": [1.0]}),
    "fastText model": struct.pack("<20i", 793712314, 12, *[5] * 18),
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
    "is empty": b" \n",
    "train a model": b"It was late.\nThe train left at 9\n",
    "header.*claims": b"4000000000 300\nword " + bytes(1200),
    "1 to 16,384 dimensions": b"1 99999\nword 1 2\n",
    "says 2 dimensions, but its rows have 3": b"4 2\n" + ROWS,
    "no usable vectors": b"2 2\na 0 0\nb nan 1\n",
    "header is wrong": binary(
        random_model(300, 8).vocabulary.words, np.full((300, 8), 2, np.float32)
    ).replace(b"300 8", b"300 5"),
    "cut short": gzip.compress(TEXT)[:-12],
}


@pytest.mark.parametrize("kind", SAME_VECTORS)
def test_every_spelling_of_a_file_gives_the_same_vectors_whatever_its_suffix(tmp_path, kind):
    path = write(tmp_path / "vectors.txt", SAME_VECTORS[kind])
    result = opened(path)
    assert_holds(result.model)
    assert result.notices == ()
    assert is_model(path)


@pytest.mark.parametrize("cause", NOT_VECTORS)
def test_other_files_are_refused_for_what_they_are(tmp_path, cause):
    with pytest.raises(WordscopeError, match=cause):
        opened(write(tmp_path / "vectors.bin", NOT_VECTORS[cause]))


@pytest.mark.parametrize("header", [b"", b"8 2\n"])
def test_words_may_hold_spaces_and_look_like_anything(tmp_path, header):
    words = ["route 66", "nan", "1e5", '"', "#", "no\u00a0break", ". . .", "null"]
    rows = "".join(f"{word} {row + 1}.5 -1\n" for row, word in enumerate(words)).encode()
    matrix = [[row + 1.5, -1] for row in range(8)]
    assert_holds(opened(write(tmp_path / "v.txt", header + rows)).model, words, matrix)


def test_binary_floats_may_hold_spaces_and_line_breaks(tmp_path):
    matrix = np.frombuffer(b"\n  ?" * 12, np.float32).reshape(4, 3)
    assert_holds(opened(write(tmp_path / "v.bin", binary(matrix=matrix, ending=b""))).model, WORDS, matrix)


@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_binary_words_may_hold_spaces_as_gensim_writes_them(tmp_path, ending):
    words, matrix = ["new york", "a b c", "橡 树", "route 66"], random_model(4, 20).embedding.matrix
    assert_holds(opened(write(tmp_path / "v.bin", binary(words, matrix, ending))).model, words, matrix)


def test_words_with_cut_characters_stay_apart(tmp_path):
    result = opened(write(tmp_path / "v.bin", binary([b"caf\xc3", b"caf\xe2", "café", b"caf\xc3"])))
    assert_holds(result.model, ["caf\ufffd", "caf\\xe2", "café"], MATRIX[:3])
    assert "not UTF-8 in 2 rows" in result.notices[0]


def test_whatever_is_dropped_is_counted(tmp_path):
    extra = b"elm 9 9 9\npad 0 0 0\nlost -nan 1 1\nhuge 1e99 1 1\nfar Infinity 1 1\nshort 1 2\nodd 1 x 2\n"
    result = opened(write(tmp_path / "v.txt", b"12 3\n" + ROWS + extra))
    assert_holds(result.model)
    assert result.notices == (
        "The header says 12 words, but the file holds 11. It may be cut short.",
        "Left out 1 row repeating an earlier word: 'elm'.",
        "Left out 4 rows whose numbers are all zero, or not finite: 'pad', 'lost', 'huge', ….",
        "Left out 2 rows without a word and 3 numbers: 'short', 'odd'.",
    )


@pytest.mark.parametrize("count", [b"2", b"40000000"])
def test_a_wrong_count_neither_loses_rows_nor_takes_memory(tmp_path, monkeypatch, count):
    monkeypatch.setattr(machine, "free_memory", lambda: 1_000_000)
    assert_holds(opened(write(tmp_path / "v.vec", count + b" 3\n" + ROWS)).model)


@pytest.mark.parametrize("content", [TEXT[:-8], binary()[:-5], b"5 3\n" + ROWS[:-2]])
def test_a_file_cut_in_a_row_says_so_and_its_first_words_still_open(tmp_path, content):
    path = write(tmp_path / "v.vec", content)
    with pytest.raises(CutShort, match="cut short after 3 of") as refusal:
        opened(path)
    assert_holds(opened(path, refusal.value.rows).model, WORDS[:3], MATRIX[:3])


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.bin.gz", "v.tsv", "v.npy", "v.wordscope"])
def test_rows_survive_the_seams_between_blocks_and_a_limit_takes_the_first(tmp_path, name):
    model = random_model(3000, 200)
    path = saved(model, tmp_path / name)
    assert_holds(opened(path).model, model.vocabulary.words, model.embedding.matrix)
    assert_holds(opened(path, 1700).model, model.vocabulary.words[:1700], model.embedding.matrix[:1700])
    assert survey(path).dimensions == 200
    assert survey(path).words == pytest.approx(3000, rel=0.02)


def test_a_zip_opens_its_one_set_of_vectors_and_asks_which_of_several(tmp_path):
    one = write(
        tmp_path / "one.zip", zipped({"README": "Read me. " * 50, "in/v.bin.gz": gzip.compress(binary())})
    )
    assert_holds(opened(one).model)
    several = write(
        tmp_path / "glove.zip", zipped({"glove.2d.txt": b"a 1.5 2\nb 2.5 1\n", "glove.3d.txt": ROWS})
    )
    with pytest.raises(SeveralModels) as question:
        opened(several)
    assert question.value.choices == [several / "glove.2d.txt", several / "glove.3d.txt"]
    assert_holds(opened(several / "glove.3d.txt").model)
    assert opened(several / "glove.3d.txt").model.name == "glove.3d"


@pytest.mark.parametrize(
    ("vectors", "name", "metadata"),
    [
        ("x_tensor.tsv", "x_metadata.tsv", b"oak\nelm\nfern\nmoss\n"),
        ("vecs.tsv", "meta.tsv", b"\xef\xbb\xbfoak\r\nelm\r\nfern\r\nmoss"),
        ("tensors.tsv", "metadata.tsv", b'Note\tWord\n"a\toak\nb\telm\nc\tfern\nd\tmoss\n'),
    ],
)
def test_projector_vectors_find_their_words(tmp_path, vectors, name, metadata):
    write(tmp_path / name, metadata)
    assert_holds(opened(write(tmp_path / vectors, NUMBERS)).model)
    assert_holds(opened(write(tmp_path / "both.zip", zipped({vectors: NUMBERS, name: metadata}))).model)


def test_projector_vectors_need_one_word_each(tmp_path):
    path = write(tmp_path / "v.tsv", NUMBERS)
    with pytest.raises(WordscopeError, match=r"beside it, in v_metadata\.tsv"):
        opened(path)
    write(tmp_path / "v_metadata.tsv", b"ash\noak\nelm\nfern\nmoss\n")
    with pytest.raises(WordscopeError, match=r"4 vectors, but v_metadata\.tsv has 5 words"):
        opened(path)


@pytest.mark.parametrize(
    "text",
    [
        b"Chapter 1\nChapter 2\nChapter 3\n",
        b"2024 12\nThe year ended quietly.\n",
        b"a fine day for it\t1901\t0.5\nthe rain came back\t1902\t0.25\n",
        b"<html><body>A page to train on.</body></html>",
        b"",
    ],
)
def test_text_to_train_on_is_not_taken_for_a_model(tmp_path, text):
    assert not is_model(write(tmp_path / "notes.txt", text))
    assert not is_model(write(tmp_path / "notes.zip", zipped({"notes.txt": text})))
    assert not is_model(tmp_path)


def test_limits_are_met_before_memory_is_taken(tmp_path, monkeypatch):
    with pytest.raises(WordscopeError, match="has no end"):
        opened(write(tmp_path / "endless.txt", TEXT + b"x" * (3 << 20)))
    monkeypatch.setattr(compressed, "_TRUSTED_SIZE", 1 << 20)
    with pytest.raises(WordscopeError, match="unpacks to over 100 times"):
        opened(write(tmp_path / "filler.gz", gzip.compress(TEXT + b"\n" * (4 << 20))))
    monkeypatch.setattr(machine, "free_memory", lambda: 400)
    with pytest.raises(WordscopeError, match=r"of memory.*commonest words"):
        opened(write(tmp_path / "v.txt", TEXT))
    assert len(opened(tmp_path / "v.txt", 2).model.embedding) == 2


@pytest.mark.parametrize(
    "name",
    [
        "euclidean_vectors.bin",
        "high_precision.kv.txt",
        "crime-and-punishment.vec",
        "pang_lee_polarity_fasttext.vec",
        "EN.1-10.cbow1_wind5_hs0_neg10_size300_smpl1e-05.txt",
    ],
)
def test_real_files_read_as_in_gensim(name):
    expected = KeyedVectors.load_word2vec_format(
        datapath(name), binary=".bin" in name, unicode_errors="replace"
    )
    assert_holds(opened(datapath(name)).model, expected.index_to_key, expected.vectors)
