"""The way from a model back to its text, and never to a stale one."""

import shutil
import sys
from dataclasses import replace

import pytest

from tests.corpus.makers import counts, load, write
from wordscope.comparison.sides import split_corpus
from wordscope.core.tasks import finish
from wordscope.corpus import loading, versions
from wordscope.corpus.loading import prepare_again
from wordscope.corpus.model_text import find_text, reload_corpus
from wordscope.io.folders import cache_folder
from wordscope.text.recipe import UNSTATED, Recipe
from wordscope.text.vocabulary import Vocabulary

# Only the two sides together use "ice age" often enough to make it a phrase.
ROWS = [f"{1800 + 20 * n},w{n} new york w{n + 20} {'ice age' * (n in (1, 2, 8))}" for n in range(10)]
TABLE = "\n".join(["year,text", *ROWS])


@pytest.fixture
def table(tmp_path):
    return write(tmp_path / "letters.csv", TABLE)


def found_again(corpus):
    return finish(find_text(corpus.vocabulary, corpus.fingerprint))


def test_corrected_metadata_is_shown(table):
    corpus = load(table)
    write(table, TABLE.replace("1800,", "1799,"))
    assert found_again(corpus).documents.metadata(0)["year"] == "1799"


def test_the_cached_copy_serves_for_documents_that_were_edited_or_deleted(table):
    corpus = load(table)
    write(table, TABLE.replace("york", "jersey"))
    assert "york" in counts(found_again(corpus))
    table.unlink()
    assert "york" in counts(found_again(corpus))
    shutil.rmtree(cache_folder("corpora"))
    assert found_again(corpus) is None


@pytest.mark.parametrize("passes", [1, 2])
def test_one_side_of_a_split_keeps_the_phrases_of_the_whole(table, passes):
    whole = load(table, phrases=True, phrase_passes=passes, where="year>1800")
    split = split_corpus(whole, "year<1900")
    for side in split.sides:
        trained_on = finish(split.part(side.sentences, side.name, side.where))
        text = finish(prepare_again(whole, trained_on.vocabulary.recipe, side.documents))
        assert any("ice_age" in word for word in counts(text))
        assert text.fingerprint == trained_on.fingerprint
        shutil.rmtree(cache_folder("corpora"), ignore_errors=True)
        assert counts(found_again(text)) == counts(trained_on)
        again = finish(reload_corpus([table], text.vocabulary, text.fingerprint, text.sources))
        assert counts(again) == counts(trained_on)


@pytest.fixture
def is_read_again(table, monkeypatch):
    def check():
        versions.code_stamp.cache_clear()
        versions.library_stamp.cache_clear()
        calls, tokenise = [], loading.tokenise
        with monkeypatch.context() as patch:
            patch.setattr(loading, "tokenise", lambda *given: calls.append(given) or tokenise(*given))
            load(table)
        return bool(calls)

    yield check
    versions.code_stamp.cache_clear()
    versions.library_stamp.cache_clear()


def test_a_new_version_of_any_library_renews_the_cache(is_read_again, tmp_path, monkeypatch):
    package = write(tmp_path / "site" / "stemmer-3.0.dist-info" / "METADATA", "").parent
    monkeypatch.setattr(sys, "path", [*sys.path, str(package.parent)])
    assert (is_read_again(), is_read_again()) == (True, False)
    package.rename(package.with_name("stemmer-3.1.dist-info"))
    assert is_read_again()


@pytest.mark.parametrize("module", ["text/normalising.py", "io/decoding.py", "corpus/sources/new_reader.py"])
def test_a_change_to_any_code_that_reads_renews_the_cache(is_read_again, tmp_path, monkeypatch, module):
    monkeypatch.setattr(versions, "__file__", str(tmp_path / "wordscope" / "corpus" / "versions.py"))
    assert (is_read_again(), is_read_again()) == (True, False)
    write(tmp_path / "wordscope" / module, "changed")
    assert is_read_again()


def test_a_changed_stop_list_renews_the_cache(is_read_again, tmp_path, monkeypatch):
    monkeypatch.setattr(versions.wordscope_resources, "__file__", str(tmp_path / "__init__.py"))
    stop_list = write(tmp_path / "corpora" / "stop-words.tsv", "en\tthe")
    assert (is_read_again(), is_read_again()) == (True, False)
    write(stop_list, "en\tthe of")
    assert is_read_again()


def test_a_model_from_version_0_1_still_gets_its_text_as_it_read_it(tmp_path):
    text = "Nurse Okafor saw Quimby today. Zelda Quimby's cough is better. Rest helps the cough.\n" * 30
    recipe = Recipe(min_count=1, language="en", normalise="stem", phrases=True, drop_words="Quimby Okafor")
    recipe = replace(recipe, **UNSTATED)
    paths, fingerprint = [write(tmp_path / "visit.txt", text)], "e5488dffa3e6f91f217e1a896f0e8f2a"
    corpus = finish(reload_corpus(paths, Vocabulary([], None, recipe), fingerprint, ()))
    shutil.rmtree(cache_folder("corpora"))
    assert {"nurs_okafor", "zelda_quimbi"} < set(counts(found_again(corpus)))
    assert "quimb" not in " ".join(counts(finish(prepare_again(corpus, recipe))))
