"""Word lists, dictionaries and own evaluation sets. A project holds them whole, as they may be typed."""

from pathlib import Path
from typing import Any, Final

from wordscope.comparison.dictionary import Dictionary
from wordscope.projects.manifest import Bulk
from wordscope.projects.sources import Record
from wordscope.storage.dataclass_json import checked
from wordscope.text.word_lists import WordList
from wordscope.vectors.evaluation_sets import AnalogySet, PairSet

WORD_FILES: Final = (Dictionary, AnalogySet, PairSet)


def list_record(words: WordList) -> Record:
    return {"name": words.name, "words": list(words.entries)}


def read_list(record: Record) -> WordList:
    words = checked(tuple[str, ...], record["words"], "word list")
    return WordList.of(words, checked(str, record["name"], "name"))


def word_file_record(held: Dictionary | AnalogySet | PairSet) -> Record:
    record: Record = {"name": held.name, "notices": list(held.notices), "file": held.path and Path(held.path)}
    if isinstance(held, Dictionary):
        return record | {"kind": "dictionary", "lines": Bulk(held.pairs)}
    if isinstance(held, PairSet):
        return record | {"kind": "pairs", "lines": Bulk(held.questions), "ratings": Bulk(held.ratings)}
    sections = [list(each) for each in held.sections]
    return record | {"kind": "analogies", "lines": Bulk(held.questions), "sections": sections}


def read_word_file(record: Record) -> Any:
    kind, name = record["kind"], checked(str, record["name"], "name")
    lines: Any = tuple(map(tuple, record["lines"].value))
    width = 4 if kind == "analogies" else 2
    if not all(len(line) == width and all(isinstance(word, str) for word in line) for line in lines):
        raise ValueError(f"{name} has the wrong number of words in a line")
    about = {"notices": checked(tuple[str, ...], record["notices"], "notices"), "path": record["file"]}
    if kind == "dictionary":
        return Dictionary(name, list(lines), **about)
    if kind == "pairs":
        ratings = tuple(float(rating) for rating, _ in zip(record["ratings"].value, lines, strict=True))
        return PairSet(name, lines, ratings, **about)
    sections = tuple((str(title), int(size)) for title, size in record["sections"])
    return AnalogySet(name, lines, sections, **about)
