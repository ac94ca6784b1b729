"""What a gensim user reaches for gives gensim's answers."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors, Word2Vec

import wordscope


def test_a_model_is_indexed_by_its_words(model):
    row = model.vocabulary.row_of("seaa")
    np.testing.assert_array_equal(model["Seaa"], model.embedding.matrix[row])
    assert model[["seaa", "lawb"]].shape == (2, 16)
    assert ("seaa" in model, "kraken" in model, 7 in model, len(model)) == (True, False, False, 64)
    assert list(model) == list(model.vocabulary.words)
    model["seaa"][:] = 0
    assert model["seaa"].any()
    with pytest.raises(KeyError, match=r"^“kraken” is not in the vocabulary"):
        model["kraken"]


def test_answers_equal_gensims(model, tmp_path):
    theirs = wordscope.to_gensim(model)
    words = ["seaa", "seab", "lawc", "sead"]
    assert wordscope.similarity(model, "seaa", "lawb") == pytest.approx(
        theirs.similarity("seaa", "lawb"), abs=1e-6
    )
    assert wordscope.odd_one_out(model, words) == theirs.doesnt_match(words) == "lawc"
    vector = model["seaa"] + model["warb"]
    assert dict(wordscope.neighbours(model, vector)) == pytest.approx(
        dict(theirs.similar_by_vector(vector)), abs=1e-6
    )
    np.testing.assert_allclose(wordscope.embed(model, [words])[0], theirs.get_mean_vector(words), atol=1e-6)
    theirs.save_word2vec_format(tmp_path / "again.txt")
    back = wordscope.from_gensim(theirs)
    np.testing.assert_array_equal(back.embedding.matrix, model.embedding.matrix)
    np.testing.assert_array_equal(back.vocabulary.counts, model.vocabulary.counts)
    assert (
        wordscope.from_gensim(KeyedVectors.load_word2vec_format(tmp_path / "again.txt")).vocabulary.counts
        is None
    )


def test_gensims_model_and_its_sentences_are_taken(frame):
    sentences = [text.split() for text in frame.text]
    theirs = Word2Vec(sentences, vector_size=8, epochs=1, workers=1)
    ours = wordscope.train(sentences, dimensions=16, epochs=1)
    taken = wordscope.from_gensim(theirs)
    assert dict(zip(taken, taken.vocabulary.counts, strict=True)) == dict(
        zip(ours, ours.vocabulary.counts, strict=True)
    )
    with pytest.raises(wordscope.WordscopeError, match="from_gensim"):
        wordscope.neighbours(theirs.wv, "seaa")


def test_from_vectors_copies_and_saves(tmp_path):
    matrix = np.eye(3)
    model = wordscope.from_vectors(np.array(["a", "b c", "D"]), matrix)
    matrix[:] = 0
    wordscope.save_model(model, tmp_path / "m.wordscope")
    again = wordscope.open_model(tmp_path / "m.wordscope")
    assert (list(again), again["b c"].tolist()) == (["a", "b c", "D"], [0, 1, 0])
    with pytest.raises(wordscope.WordscopeError, match="“a” is given more than once"):
        wordscope.from_vectors(["a", "b", "a"], matrix)


def test_each_text_keeps_its_row_and_is_read_as_the_models_was(caplog):
    corpus = wordscope.load_corpus(
        texts=["New York is big.", "Cats sleep in New York."] * 30, phrases=True, min_count=1
    )
    model = wordscope.train(corpus, epochs=1, dimensions=16)
    phrase = next(word for word in model if "_" in word)
    texts = [None, phrase.replace("_", " ").title() + "!", "kraken", "", f"{phrase}\n\n{phrase}", "..."]
    vectors = wordscope.embed(model, pd.Series(texts))
    unit = model[phrase] / np.linalg.norm(model[phrase])
    np.testing.assert_allclose(vectors, [0 * unit, unit, 0 * unit, 0 * unit, unit, 0 * unit], atol=1e-6)
    assert "4 of 6 texts" in caplog.text
    assert (wordscope.embed(model, phrase).shape, wordscope.embed(model, []).shape) == ((16,), (0, 16))


def test_a_result_is_a_plain_list_and_a_data_frame(model):
    nearest = wordscope.neighbours(model, "seaa", 3)
    assert (
        pickle.loads(pickle.dumps(nearest))
        == [tuple(pair) for pair in json.loads(json.dumps(nearest))]
        == nearest
    )
    assert list(nearest.to_frame()[["word", "cosine"]].itertuples(index=False, name=None)) == nearest


def test_words_stay_text_in_a_notebook():
    model = wordscope.from_vectors(["a", "<img src=x>", "$b$"], np.eye(3) + 1)
    shown = wordscope.neighbours(model, "a")._repr_html_()
    assert ("<img" in shown, "$b$" in shown, "&lt;img src=x&gt;" in shown) == (False, False, True)


def test_a_data_frames_columns_describe_its_documents(frame, model):
    early = wordscope.load_corpus(frame, where="year<1850")
    assert early.tokens_read == 100 * 12
    found = wordscope.sentences(model, "seaa", corpus=frame).to_frame()
    assert len(found) == sum(text.split().count("seaa") for text in frame.text)
    assert found.sentence.str.contains("seaa").all()
    assert "year" in found.columns


def test_a_comparison_comes_with_its_control(frame):
    swap = {"seaa": "lawa", "lawa": "seaa"}
    swapped = frame.text.map(lambda text: " ".join(swap.get(word, word) for word in text.split()))
    changed = frame.assign(text=frame.text.where(frame.year < 1900, swapped))
    ranking = wordscope.compare(changed, split="year<1900", k=3, floor=10, epochs=20, dimensions=16)
    assert {word for word, _, beyond_noise in ranking if beyond_noise} == set(swap)


def test_parallel_text_gives_two_models_in_one_space(frame):
    lines = [" ".join(text.split()[:4]) for text in frame.text]
    translated = [line.replace(" ", "x ") + "x" for line in lines]
    source, target = wordscope.train(lines, parallel_with=translated, epochs=40, dimensions=16, threads=1)
    assert wordscope.translate(wordscope.align(source, target), "seaa", 1)[0][0].startswith("sea")


def test_many_texts_are_embedded_as_each_is_alone():
    model = wordscope.from_vectors(["tea", "milk", "sugar"], [[2, 0], [0, 3], [1, 1]])
    texts = ["tea tea milk", "", "coffee", "sugar", "Milk and tea", "milk", "tea"]
    np.testing.assert_allclose(wordscope.embed(model, texts[0]), [2 / 3, 1 / 3], rtol=1e-6)
    alone = [wordscope.embed(model, text) for text in texts]
    np.testing.assert_array_equal(wordscope.embed(model, texts * 300), alone * 300)


def test_a_limit_on_a_file_in_alphabetical_order_gets_a_notice(tmp_path, caplog):
    words = [f"w{number:05}" for number in range(10_500)]
    wordscope.save_model(wordscope.from_vectors(words, np.ones((len(words), 2))), tmp_path / "sorted.bin")
    wordscope.open_model(tmp_path / "sorted.bin")
    assert "order of frequency" not in caplog.text
    wordscope.open_model(tmp_path / "sorted.bin", limit=10_000)
    assert "so its first 10,000 words lack some common ones" in caplog.text
