"""The cache, the examples, and the ways back to a model's corpus."""

import errno
import mmap
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.corpus.makers import counts, load, sentences, write
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import finish
from wordscope.corpus import cache, loading
from wordscope.corpus.examples import EXAMPLES, STATE_OF_THE_UNION
from wordscope.corpus.loading import find_corpus, load_corpus, prepare_again, save_pasted
from wordscope.corpus.model_text import reload_corpus
from wordscope.corpus.sources import document_stream
from wordscope.io import array_cache
from wordscope.io.folders import cache_folder
from wordscope.text.lookup import find_word
from wordscope.text.recipe import Recipe


@pytest.fixture
def text(tmp_path):
    return write(tmp_path / "sea.txt", "The sea is calm.\nThe sea is wide.\n")


def test_an_unchanged_corpus_is_mapped_and_not_read_again(text, monkeypatch):
    write(text, text.read_text() * 40_000)
    first = load(text)
    monkeypatch.setattr(loading, "tokenise", None)
    assert load(text, normalise="stem", min_count=50_000).vocabulary.words == ["is", "sea", "the"]
    monkeypatch.setattr(loading, "prepare", None)
    again = load(text)
    assert (again.fingerprint, again.sources) == (first.fingerprint, first.sources)
    assert isinstance(again.ids.base.obj, mmap.mmap)
    assert not again.ids.flags.writeable


def test_a_changed_added_or_deleted_file_is_noticed(text):
    before = load(text.parent)
    times = text.stat()
    write(text, "The sky is calm.\nThe sky is wide.\n")
    os.utime(text, ns=(times.st_atime_ns, times.st_mtime_ns + 1))
    write(text.parent / "more.txt", "land")
    assert {"sky", "land"} < set(counts(load(text.parent)))
    text.unlink()
    assert counts(load(text.parent)) == {"land": 1}
    assert sentences(finish(prepare_again(before, Recipe(min_count=2)))) == ["the sea is"] * 2


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: bytes([data[0] ^ 64]) + data[1:], None]
)
def test_damage_to_any_cached_file_is_mended(text, damage):
    expected = sentences(load(text))
    for path in [path for path in cache_folder("corpora").glob("*/*") if path.stat().st_size]:
        data = path.read_bytes()
        path.unlink()
        if damage:
            path.write_bytes(damage(data))
        assert sentences(load(text)) == expected
        assert path.read_bytes() == data


def test_a_file_that_was_locked_is_tried_again(text, monkeypatch):
    def locked(path, *arguments, **options):
        if path.endswith("locked.txt"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return open(path, *arguments, **options)  # noqa: PTH123

    write(text.parent / "locked.txt", "land")
    monkeypatch.setattr(document_stream, "open", locked, raising=False)
    assert load(text.parent).notices == ("Skipped locked.txt: permission denied.",)
    monkeypatch.delattr(document_stream, "open")
    assert counts(load(text.parent))["land"] == 1


def test_a_cache_that_cannot_be_written_costs_only_memory(text):
    write(cache_folder("corpora"), "a file where the folder should be")
    corpus = load(text)
    assert sentences(corpus) == ["the sea is calm", "the sea is wide"]
    assert find_corpus(corpus.fingerprint) is None


@pytest.mark.parametrize("room", [1, 5, 12, 20])
def test_a_disk_that_fills_half_way_loses_nothing(tmp_path, monkeypatch, room):
    writes, really_write = iter(range(room, -1000, -1)), array_cache._write

    def write_until_full(stream, path, data):
        full = next(writes) <= 0
        really_write(stream, path, data[: len(data) // 2] if full else data)
        if full:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(array_cache, "_write", write_until_full)
    corpus = load(write(tmp_path / "a.txt", "river bank river\n" * 100_000))
    assert (counts(corpus), corpus.ids.sum(), len(corpus.ids)) == (
        {"river": 200_000, "bank": 100_000},
        100_000,
        300_000,
    )
    assert not list(cache_folder("corpora").glob("*.part"))


def test_the_cache_may_be_deleted_in_mid_load(tmp_path):
    def clear_cache(_progress):
        shutil.rmtree(cache_folder("corpora"), ignore_errors=True)

    corpus = finish(load_corpus([write(tmp_path / "a.txt", "river bank\n" * 300_000)]), clear_cache)
    assert (counts(corpus), len(corpus.ids)) == ({"bank": 300_000, "river": 300_000}, 600_000)


def test_several_loads_of_one_corpus_at_once(text):
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: sentences(load(text)), range(4)))
    assert found == [["the sea is calm", "the sea is wide"]] * 4
    assert len(list(cache_folder("corpora").iterdir())) == 2


@pytest.mark.parametrize(
    "limit",
    [(vars(cache.CORPORA), "limit", 1), (vars(array_cache), "_MOST_ENTRIES", 2)],
    ids=["size", "count"],
)
def test_the_cache_lets_the_oldest_go(tmp_path, monkeypatch, limit):
    monkeypatch.setitem(*limit)
    old = load(write(tmp_path / "old.txt", "old words")).fingerprint
    for entry in cache_folder("corpora").iterdir():
        os.utime(entry, (1, 1))
    new = load(write(tmp_path / "new.txt", "new words")).fingerprint
    assert (find_corpus(old), find_corpus(new).name) == (None, "new")


def test_cancelling_leaves_no_thread_and_no_draft(tmp_path):
    threads = threading.active_count()
    task = load_corpus([write(tmp_path / "a.txt", "river bank\n" * 1_000_000)])
    while not list(cache_folder("corpora").glob("*")):
        progress = next(task)
    task.close()
    assert (progress.stage, progress.total) == ("Reading the text", 11_000_000)
    assert (threading.active_count(), list(cache_folder("corpora").iterdir())) == (threads, [])


def test_a_models_corpus_is_found_again_or_its_documents_are_checked(text, tmp_path):
    corpus = load(text, normalise="stem", min_count=None)
    remembered = (corpus.vocabulary, corpus.fingerprint, corpus.sources)
    assert sentences(find_corpus(corpus.fingerprint)) == sentences(corpus)
    assert find_corpus("../*") is None
    moved = write(tmp_path / "elsewhere" / "renamed.txt", text.read_text())
    assert finish(reload_corpus([moved], *remembered)).fingerprint == corpus.fingerprint
    with pytest.raises(WordscopeError, match=r"sea\.txt is missing or has changed"):
        finish(reload_corpus([write(moved, "other words")], *remembered))
    assert str(tmp_path) not in repr(remembered[1:]) + repr(corpus.vocabulary.recipe)


def test_pasted_text_becomes_a_file():
    corpus = load(save_pasted("é, tè"))
    assert (corpus.name, sentences(corpus)) == ("Pasted text", ["é tè"])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_an_example_holds_the_words_that_it_suggests(example):
    corpus = load(example.path, min_count=None)
    words = [*example.words, *(word for each in example.analogies for word in each.split()[::2])]
    assert [find_word(corpus.vocabulary, word).word for word in words] == words
    assert corpus.name == example.title


def test_the_state_of_the_union_has_year_and_party():
    corpus = load(STATE_OF_THE_UNION.path, where="year<1850 and party=Whig")
    described = [corpus.documents.metadata(document) for document in corpus.chosen]
    assert {each["president"] for each in described} == {"John Tyler", "Zachary Taylor"}
    assert corpus.tokens_read < len(corpus.origin.tokenised.codes) / 20
