"""The ways to get a Corpus: from paths, from strings, from another corpus, or back from the cache."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wordscope.core.arrays import Longs
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task, finish
from wordscope.core.wording import first_few
from wordscope.corpus import cache
from wordscope.corpus.cleaning.recurring import FEWEST_DOCUMENTS
from wordscope.corpus.cleaning.steps import Cleaning
from wordscope.corpus.conditions import parse_filter
from wordscope.corpus.corpus import Corpus, Origin
from wordscope.corpus.encoder import Encoder
from wordscope.corpus.examples import example_at
from wordscope.corpus.filters import matching
from wordscope.corpus.phrases import PhraseTable
from wordscope.corpus.preparation import prepare
from wordscope.corpus.sources.document_stream import DocumentStream
from wordscope.corpus.sources.files import SourceFile, files_at, marked_by_corpus
from wordscope.corpus.texts import Columns
from wordscope.corpus.tokenised_text import TokenisedText
from wordscope.corpus.tokenising_pipeline import tokenise
from wordscope.io.array_cache import Entry
from wordscope.io.atomic import write_whole
from wordscope.io.compressed import PACKED_SUFFIXES
from wordscope.io.file_names import MOST_FILES, display_name
from wordscope.io.folders import data_folder, make_private_folder
from wordscope.text.languages import language_name
from wordscope.text.provenance import Provenance, documents_of_spans, spans_of
from wordscope.text.recipe import NONE, Recipe
from wordscope.text.terms import Terms, unpack_words
from wordscope.text.vocabulary import Vocabulary

_USUAL = Recipe()
_PASTED = "Pasted text"


def load_corpus(
    paths: Sequence[str | Path], recipe: Recipe = _USUAL, *, aligned: bool = False
) -> Task[Corpus]:
    """Read files, folders, archives and examples. If `aligned`, every line is one sentence."""
    return load_as(Provenance(tuple(map(str, paths)), aligned), recipe)


def load_as(provenance: Provenance, recipe: Recipe) -> Task[Corpus]:
    """Read what a provenance describes, which may be only a part of its files' documents."""
    given, aligned = provenance.paths, provenance.aligned
    parse_filter(recipe.where)
    files = yield from _list_files(given)
    states = [(file.path, file.name, file.state) for file in files]
    if recipe.metadata:
        states += [(file.path, "", file.state) for file in islice(files_at(recipe.metadata, alone=True), 1)]
    key = cache.key_of(states, recipe.for_reading, aligned)
    if entry := cache.CORPORA.open(key):
        tokenised = TokenisedText(entry)
    else:
        stream = DocumentStream(recipe, aligned=aligned)
        tokenised = yield from tokenise(stream.of_files(files), stream, files, key)
    return (yield from _prepared(tokenised, recipe, _name_of(given), provenance))


def corpus_from_texts(
    texts: Sequence[str],
    recipe: Recipe = _USUAL,
    name: str = _PASTED,
    metadata: Columns | None = None,
    *,
    aligned: bool = False,
) -> Task[Corpus]:
    """One document a string, and nothing is written to disk. `metadata` may be a data frame."""
    stream = DocumentStream(recipe, aligned=aligned)
    tokenised = yield from tokenise(stream.of_texts(texts, name, metadata), stream, (), None)
    return (yield from _prepared(tokenised, recipe, name, Provenance()))


def save_pasted(text: str) -> Path:
    """Keep pasted text as a file, so that it can be reopened and named in a command like any other."""
    content = text.encode("utf-8-sig", errors="replace")
    path = data_folder("pasted") / hashlib.sha256(content).hexdigest()[:12] / f"{_PASTED}.txt"
    try:
        make_private_folder(path.parent)
    except OSError as error:
        raise WordscopeError(f"Cannot keep the text in {path.parent}: {error.strerror}.") from error
    write_whole(path, content, private=True)
    return path


def prepare_again(corpus: Corpus, recipe: Recipe, documents: ArrayLike | None = None) -> Task[Corpus]:
    """The same text under another recipe. Most options need no file.

    With `documents` it is cut down to those, and keeps the phrases of the corpus that it was cut from.
    """
    tokenised = corpus.known_origin.tokenised
    if recipe.for_reading != corpus.recipe.for_reading:
        if not corpus.paths:
            raise WordscopeError("This text did not come from files, so it cannot be read in another way.")
        corpus = yield from load_corpus(corpus.paths, recipe, aligned=tokenised.aligned)
        tokenised = corpus.known_origin.tokenised
    provenance = Provenance(corpus.paths, tokenised.aligned)
    if documents is not None:
        part = np.unique(np.arange(len(tokenised.documents))[np.asarray(documents)])
        if not len(part):
            raise WordscopeError("No document was chosen.")
        whole = corpus.vocabulary.provenance.whole or spans_of(corpus.chosen)
        provenance = replace(provenance, part=spans_of(part), whole=whole)
    return (yield from _prepared(tokenised, recipe, corpus.name, provenance))


def find_corpus(fingerprint: str) -> Corpus | None:
    """A corpus as it was when it was cached. `find_text` also looks at the documents as they are now."""
    for key in cache.keys_labelled(fingerprint):
        entry = cache.CORPORA.open(key)
        read = entry and cache.CORPORA.open(entry.details["about"]["reading"])
        if entry and read:
            return _assemble(TokenisedText(read), entry, entry.details["about"])
    return None


def warm_up() -> None:
    """Compile or load the kernels, so that the first real corpus does not wait for them."""
    # Copies and recurring lines are looked for only among several documents.
    texts = [f"Warm up {number}." for number in range(FEWEST_DOCUMENTS)]
    finish(corpus_from_texts(texts, Recipe(language="en")))


def _list_files(given: tuple[str, ...]) -> Task[list[SourceFile]]:
    if not given:
        raise WordscopeError("There is no text to read: give a file or a folder.")
    files: dict[str, SourceFile] = {}
    for path in given:
        earlier = len(files)
        for file in files_at(path, alone=len(given) == 1):
            files.setdefault(file.path, file)
            if len(files) > MOST_FILES:
                raise WordscopeError(f"{path} holds more than {MOST_FILES:,} files. Choose a part of it.")
            if len(files) % 1000 == 1:
                yield Progress("Finding the files", len(files), None, "files")
    found = list(files.values())
    return marked_by_corpus(given, found[:earlier], found[earlier:]) if len(given) == 2 else found


def _name_of(given: tuple[str, ...]) -> str:
    path = Path(given[0]).absolute()
    if example := example_at(given[0]):
        name = example.title
    elif path.is_dir():
        name = path.resolve().name
    else:
        name = (path.with_suffix("") if path.suffix.lower() in PACKED_SUFFIXES else path).stem
    return first_few([display_name(name), *given[1:]])


def _prepared(tokenised: TokenisedText, recipe: Recipe, name: str, provenance: Provenance) -> Task[Corpus]:
    warnings: list[str] = []
    chosen: Longs = np.flatnonzero(matching(tokenised.documents, recipe.where, warnings.append))
    if provenance.part:
        chosen = np.intersect1d(chosen, documents_of_spans(provenance.part, len(tokenised.documents)))
    whole = (
        np.union1d(chosen, documents_of_spans(provenance.whole, len(tokenised.documents)))
        if provenance.whole
        else chosen
    )
    if not len(chosen):
        raise WordscopeError(
            f"No document matches the filter “{recipe.where}”." if recipe.where else "No document was chosen."
        )
    about = {
        "reading": tokenised.entry.key,
        "name": name,
        "paths": provenance.paths,
        "part": provenance.part,
        "whole": provenance.whole,
        "literal_drops": provenance.literal_drops,
        "recipe": asdict(recipe),
        "warnings": warnings,
    }
    key = tokenised.entry.key and cache.key_of(
        tokenised.entry.key,
        about["recipe"],
        hashlib.sha256(chosen.data).hexdigest(),
        provenance.whole,
        provenance.literal_drops,
    )
    entry = key and cache.CORPORA.open(key)
    if not entry:
        stored = {**about, "paths": _absolute(provenance.paths)}
        entry = yield from prepare(
            tokenised, recipe, chosen, whole, key, stored, literal_drops=provenance.literal_drops
        )
    corpus = _assemble(tokenised, entry, about)
    if entry.key:
        cache.label_entry(entry.key, corpus.fingerprint)
    return corpus


def _absolute(paths: Iterable[str]) -> tuple[str, ...]:
    """What is remembered of a path must hold in any working folder."""
    return tuple(path if example_at(path) else str(Path(path).absolute()) for path in paths)


def _assemble(tokenised: TokenisedText, entry: Entry, about: Any) -> Corpus:
    arrays = entry.arrays
    asked, recipe = Recipe(**about["recipe"]), Recipe(**entry.details["recipe"])
    terms = Terms(arrays["terms"], arrays["term_counts"], arrays["term_rows"])
    kept = terms.rows >= 0
    counts = np.empty(kept.sum(), np.int64)
    counts[terms.rows[kept]] = terms.counts[kept]
    passes = tuple(
        PhraseTable(*(arrays[f"pass_{number}_{each.name}"] for each in fields(PhraseTable)))
        for number in range(entry.details["passes"])
    )
    encoder, cleaning = Encoder(arrays["term_of_form"], passes), Cleaning.unpack(arrays)
    origin = Origin(tokenised, arrays["chosen"], arrays["form_counts"], encoder, terms, cleaning)
    tokens = int(origin.form_counts.sum())
    provenance = Provenance(
        _absolute(about["paths"]),
        tokenised.aligned,
        tuple(about["part"]),
        tuple(about["whole"]),
        about["literal_drops"],
    )
    return Corpus(
        about["name"],
        Vocabulary(unpack_words(arrays["words"]), counts, recipe, terms, provenance),
        arrays["ids"],
        arrays["sentence_starts"],
        tokens,
        tokenised.sources,
        tuple(about["paths"]),
        asked,
        (
            *_notices(tokenised, asked, recipe),
            *about["warnings"],
            *cleaning.notices(tokenised, recipe, tokens),
        ),
        origin,
        named=all(map(example_at, about["paths"])),
    )


def _notices(tokenised: TokenisedText, asked: Recipe, recipe: Recipe) -> Iterator[str]:
    yield from (f"Skipped {name}: {reason}." for name, reason in tokenised.skipped)
    yield from tokenised.warnings
    columns = tokenised.table_columns
    if asked.text_column is not None and not columns:
        yield "The text column was ignored, because the corpus has no table."
    if asked.text_column is None and len(columns) > 1:
        read = ", ".join(f"“{column}”" for column, is_text in columns.items() if is_text)
        yield f"The text was taken from the column {read}."
    if asked.language is None and (asked.stop_words or asked.normalise != NONE):
        yield f"The language was taken to be {language_name(recipe.language or 'en')}."
