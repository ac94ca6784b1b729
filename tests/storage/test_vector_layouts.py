"""Vectors as R, pandas, NumPy, Hugging Face and the Embedding Projector save them."""

import gzip
import io
import json
import pickle

import numpy as np
import pytest

from tests.corpus.makers import write, zipped
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.storage import cache
from wordscope.storage.detect_format import SeveralModels, is_model
from wordscope.storage.model_reader import open_model
from wordscope.storage.model_writer import save_model
from wordscope.text.lookup import try_word
from wordscope.text.vocabulary import Vocabulary

WORDS = ["tea", "iced café", "NA", "7"]
MATRIX = np.array([[1, 0.5, 0], [-0.5, 0.25, 2], [0.75, 1, 0.125], [0.5, -1.5, 4]], np.float32)
ROWS = dict(zip(WORDS, MATRIX.tolist(), strict=True))


def table(header, form):
    lines = (form.format(*row, word=word, place=place) for place, (word, row) in enumerate(ROWS.items()))
    return "\n".join([*filter(None, [header]), *lines, ""])


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def safetensors(kind, data):
    index = {
        "__metadata__": {"format": "pt"},
        "position_embeddings.weight": {"dtype": "F16", "shape": [6, 1], "data_offsets": [0, 12]},
        "word_embeddings.weight": {"dtype": kind, "shape": [4, 3], "data_offsets": [12, 12 + len(data)]},
    }
    text = json.dumps(index).encode()
    return len(text).to_bytes(8, "little") + text + bytes(12) + data + bytes(40)


def opened(tmp_path, files, limit=None):
    paths = [write(tmp_path / name, content) for name, content in files.items()]
    return finish(open_model(paths[0], limit))


def assert_whole(found):
    assert (list(found.model.vocabulary.words), found.notices) == (WORDS, ())
    np.testing.assert_array_equal(found.model.embedding.matrix, MATRIX)


@pytest.mark.parametrize(
    "content",
    [
        table("", "{word},{},{},{}"),
        table('"","V1","V2","V3"', '"{word}",{},{},{}'),
        table('"";"V1";"V2";"V3"', '"{word}";{};{};{}').replace(".", ","),
        table('"V1" "V2" "V3"', '"{word}" {} {} {}'),
        table("", '"{word}"\t{}\t{}\t{}'),
        table("word\t0\t1\t2", "{word}\t{}\t{}\t{}"),
        table("\t0\t1\t2", "{word}\t{}\t{}\t{}"),
        table(",word,count,d1,d2,d3", "{place},{word},9{place},{},{},{}"),
        table("0,1,2,token", "{},{},{},{word}"),
        table("word,vector", '{word},"[{}, {},\n {}]"'),
        table("", "{word}\t{},{},{}"),
        table("sep=,\nMy vectors\n\nword, a, b, c\n, m, m, m", "{word}, {}, {}, {}"),
        table("My vectors\nword\t0.0\t1.0\t2.0", "{word}\t{}\t{}\t{}").replace("-", "−"),
        json.dumps(ROWS),
        json.dumps({"size": 3, "vectors": ROWS}, indent=1),
        json.dumps({"words": WORDS, "vectors": MATRIX.tolist()}),
        json.dumps([{"pos": "n", "word": word, "vector": row} for word, row in ROWS.items()]),
        "\n".join(json.dumps([word, row]) for word, row in ROWS.items()),
    ],
)
@pytest.mark.parametrize(
    "resave", [str.encode, lambda text: gzip.compress(text.replace("\n", "\r\n").encode("utf-16"))]
)
def test_tables_and_json(tmp_path, content, resave):
    assert_whole(opened(tmp_path, {"a.dat": resave(content)}))
    assert is_model(tmp_path / "a.dat")


def test_a_table_of_scored_texts_is_a_corpus(tmp_path):
    assert not is_model(write(tmp_path / "a.csv", "text,joy,fear\n" + "we went to the sea,0.5,0.25\n" * 3))
    assert not is_model(write(tmp_path / "a.json", '{"text": "we went to the sea", "vector": [0.5, 0.25]}'))


def test_a_spoilt_cell_costs_its_row_and_not_its_column(tmp_path):
    found = opened(tmp_path, {"a.csv": table("word,a,b,c", "{word},{},{},{}").replace("0.25", "#REF!")})
    assert found.model.embedding.matrix.tolist() == MATRIX[[0, 2, 3]].tolist()
    assert "iced café" in found.notices[0]


@pytest.mark.parametrize("between", ",\t")
def test_a_cell_of_two_parts_does_not_join_the_word(tmp_path, between):
    content = table("word,a,b,c", "{word},{},{},{}").replace("-0.5,", "-0.5 1,")
    content = content.replace(",", between)
    found = opened(tmp_path, {"a.csv": content})
    assert (found.model.vocabulary.words, len(found.notices)) == (["tea", "NA", "7"], 1)


@pytest.mark.parametrize(("header", "between"), [("word,a,b,c", ","), ("", "\t")])
def test_last_rows_of_totals_are_no_words_unless_their_numbers_differ(tmp_path, header, between):
    def words_and_notices(last):
        found = opened(tmp_path, {"a.csv": (table(header, "{word},{},{},{}") + last).replace(",", between)})
        assert len(found.model.embedding) == len(found.model.vocabulary)
        return found.model.vocabulary.words[4:], found.notices

    notice = "Left out 2 rows of totals or means: 'Total', 'Mean'."
    assert words_and_notices("Total,1.75,0.25,6.13\nMean,0.44,0.06,1.53\n") == ([], (notice,))
    assert words_and_notices("Total,1.75,-2.5,3.0\n") == (["Total"], ())


def test_a_first_row_that_happens_to_count_is_a_word(tmp_path):
    assert opened(tmp_path, {"a.txt": "oak 1 2 3\nelm 4 0.5 6\n"}).model.vocabulary.words == ["oak", "elm"]


def test_a_row_with_a_gap_is_counted(tmp_path):
    found = opened(tmp_path, {"a.csv": table("word,a,b,c", "{word},{},{},{}") + "jam,0.5,,1.5\nrye,1.5\n"})
    assert found.notices == ("Left out 2 rows without a word and 3 numbers: 'jam', 'rye'.",)


LISTS = {
    "a_words.txt": table("", "{word}"),
    "a.vocab": table("word", "{word}"),
    "vocab.txt": table("", "{word} 9{place}"),
    "a.vocab.txt": table("", "{word}\t-{place}.5"),
    "words.txt": "".join(reversed(table("", "{place}\t{word}").splitlines(keepends=True))),
    "vocab.json": json.dumps({word: WORDS.index(word) for word in sorted(WORDS)}),
    "a.json": json.dumps(WORDS),
    "words.npy": npy(np.array(WORDS)),
    "tokenizer.json": json.dumps(
        {
            "model": {"vocab": [[word, -1.0] for word in WORDS[:3]]},
            "added_tokens": [{"id": 3, "content": "7"}],
        }
    ),
}


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize("order", "CF")
def test_a_matrix_with_its_usual_word_files(tmp_path, name, order):
    assert_whole(opened(tmp_path, {"a.npy": npy(MATRIX.astype(np.float64, order)), name: LISTS[name]}))


@pytest.mark.parametrize(
    ("kind", "data"),
    [("F32", MATRIX), ("F16", MATRIX.astype("<f2")), ("BF16", (MATRIX.view("<u4") >> 16).astype("<u2"))],
)
def test_safetensors_with_a_vocabulary(tmp_path, kind, data):
    files = {
        "model.safetensors": safetensors(kind, data.tobytes()),
        "tokenizer.json": LISTS["tokenizer.json"],
    }
    assert_whole(opened(tmp_path, files))


def test_a_zip_with_one_model(tmp_path):
    text, binary = "1 3\ntea 1.0 0.5 0.0\n", b"1 3\ntea " + MATRIX[0].tobytes() + b"\n"
    found = opened(tmp_path, {"a.zip": zipped({"model.txt": text, "model.bin": binary, "README": "Hi"})})
    assert found.model.embedding.matrix.tolist() == [ROWS["tea"]]
    assert_whole(
        opened(tmp_path, {"a.npz": zipped({"vectors.npy": npy(MATRIX), "words.npy": LISTS["words.npy"]})})
    )
    with pytest.raises(SeveralModels):
        opened(tmp_path, {"b.zip": zipped({"1900/model.txt": text, "1950/model.bin": binary})})


@pytest.mark.parametrize("mapped_from", [0, cache.MAPPED_FROM])
def test_projector_metadata_keeps_every_row_and_column(tmp_path, monkeypatch, mapped_from):
    monkeypatch.setattr(cache, "MAPPED_FROM", mapped_from)
    metadata = "id\tanimal\thome\n1\tcat\tfarm\n2\tcat\t\n3\t\ttown\n4\tcat#2\tsea\n"
    columns = {
        "id": ["1", "2", "3", "4"],
        "animal": ["cat", "cat", "", "cat#2"],
        "home": ["farm", "", "town", "sea"],
    }
    found = opened(tmp_path, {"tensors.tsv": table("", "{}\t{}\t{}"), "metadata.tsv": metadata})
    assert "2 rows" in found.notices[0]
    finish(save_model(found.model, tmp_path / "a.wordscope"))
    for name in ("tensors.tsv", "a.wordscope"):
        model = finish(open_model(tmp_path / name)).model
        assert (list(model.vocabulary.words), model.vocabulary.metadata) == (
            ["cat", "cat#3", "#1", "cat#2"],
            columns,
        )
        assert finish(open_model(tmp_path / name, 2)).model.vocabulary.metadata["id"] == ["1", "2"]
    finish(save_model(model, tmp_path / "out.tsv"))
    assert (tmp_path / "out_metadata.tsv").read_text() == metadata


def test_an_empty_label_keeps_its_row(tmp_path):
    found = opened(tmp_path, {"vecs.tsv": table("", "{}\t{}\t{}"), "meta.tsv": "a\n\na\nb\n"})
    assert found.model.vocabulary.metadata == {"label": ["a", "", "a", "b"]}


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"a.pkl": pickle.dumps(ROWS)}, "numpy.save"),
        ({"a.npy": npy(np.array(ROWS))}, "pickle"),
        ({"a.pt": zipped({"a/data.pkl": pickle.dumps(ROWS)})}, "PyTorch"),
        ({"a.rds": gzip.compress(b"X\n\0\0\0\3")}, "write.csv"),
        ({"a.xml": '<?xml version="1.0"?><TEI/>'}, "train a model"),
        ({"a.dat": bytes(range(256))}, "Export them"),
        (
            {"1900-w.npy": npy(MATRIX), "1900-vocab.pkl": pickle.dumps(WORDS)},
            "1900-vocab.pkl.*1900-w_words.txt",
        ),
        ({"m.wv.vectors.npy": npy(MATRIX), "m": pickle.dumps(WORDS)}, "save_word2vec_format"),
        ({"a.safetensors": safetensors("F32", MATRIX.tobytes())}, "tokenizer.json"),
        ({"vocab.txt": LISTS["vocab.txt"]}, "only words"),
    ],
)
def test_advice_fits_the_file(tmp_path, files, advice):
    with pytest.raises(WordscopeError, match=advice):
        opened(tmp_path, files)


@pytest.mark.parametrize(
    ("words", "typed", "expected"),
    [
        (["be_AUX", "tea_NOUN", "tea_VERB"], "Tea", "tea_NOUN"),
        (["be|AUX", "green_tea|NOUN"], "green tea", "green_tea|NOUN"),
        (["be_VERB", "New::York_PROPN"], "new york", "New::York_PROPN"),
        (["/c/de/tee", "/c/fi/tea", "/c/en/tea"], "tea", "/c/en/tea"),
        (["▁the", "▁tea", "ing"], "tea", "▁tea"),
        (["the", "of", "and", "vitamin_C"], "vitamin", None),
    ],
)
def test_a_word_is_found_inside_its_tags(words, typed, expected):
    match = try_word(Vocabulary(words), typed)
    assert (match and match.word) == expected


@pytest.mark.parametrize(
    ("tokens", "words"),
    [
        (["king", "<|end|>", "Ġking", "ĠcafÃ©"], ["king", "café", "##king", "<|end|>"]),
        (["Ġ", "Ċ", "Ġking", "ĠÃ"], ["king", "##▁", "##\\n", "\\xc3"]),
        (["", "king", "▁king", "▁tea"], ["king", "tea", "<unused0>", "##king"]),
        (["[unused0]", "##king", "king", "tea"], ["king", "tea", "[unused0]", "##king"]),
    ],
)
def test_a_language_models_tokens_are_read_as_words_and_come_before_its_pieces(tmp_path, tokens, words):
    folder = tmp_path / "models--lab--tiny" / "snapshots" / "0f3a"
    write(folder / "model.safetensors", safetensors("F32", MATRIX.tobytes()))
    write(folder / "vocab.json", json.dumps(tokens))
    model = finish(open_model(folder)).model
    assert (is_model(folder), model.name, list(model.vocabulary.words)) == (True, "tiny", words)
    assert model["king"].tolist() == MATRIX[2].tolist()
    assert list(finish(open_model(folder, 1)).model.vocabulary.words) == ["king"]


def test_a_piece_is_found_where_there_is_no_such_word():
    assert "only as a piece" in try_word(Vocabulary(["tea", "##ing"]), "ing").note


@pytest.mark.parametrize("stored", ["caf\u00e9", "cafe\u0301"])
@pytest.mark.parametrize("typed", ["caf\u00e9", "cafe\u0301", "CAF\u00c9"])
def test_an_accent_is_found_whether_or_not_it_stands_apart(stored, typed):
    match = try_word(Vocabulary(["cafe", stored]), typed)
    assert (match.row, bool(match.note)) == (1, typed.isupper())


@pytest.mark.parametrize("above", ["// exported on Monday", "```json", "Vectors\n\nfor the seminar"])
@pytest.mark.parametrize("indent", [None, 1])
def test_json_under_a_remark_is_not_read_as_a_table(tmp_path, above, indent):
    with pytest.raises(WordscopeError, match="JSON with other text above it"):
        opened(tmp_path, {"a.json": f"{above}\n{json.dumps(ROWS, indent=indent)}"})


def test_braces_and_quotation_marks_can_be_words(tmp_path):
    found = opened(tmp_path, {"a.txt": 'the 1.5 2.5\n{" 0.5 1.5\n{ 0.5 2.5\n": 1.5 0.5\n'})
    assert list(found.model.vocabulary.words) == ["the", '{"', "{", '":']
