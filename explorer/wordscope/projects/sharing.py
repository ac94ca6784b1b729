"""A project's kept results as articles of a web page, and what such a page would tell its reader."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from wordscope.analyses.corpora import text_of
from wordscope.analyses.map import MapOfWords
from wordscope.analyses.page.articles import MOST_ROWS, Article, Picture, Quotation
from wordscope.analyses.page.atlas import MOST_SENTENCES, NEIGHBOURS
from wordscope.analyses.page.document import web_page, write_page
from wordscope.analyses.provenance import origin_lines
from wordscope.analyses.result import Result
from wordscope.analyses.uses import Uses, WordUses
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.corpus.corpus import Corpus
from wordscope.projects.kept import KeptResult
from wordscope.training.model import Model

_WITHHELD = "Its table quotes the documents, and was left out."
_MOST_QUOTED, _FROM_A_GROUP = 24, 5
_GONE = "Its table quotes documents that are no longer at hand."


def reopened(results: Sequence[KeptResult]) -> Task[list[KeptResult]]:
    """One that cannot be opened again still has its table, but no figure."""
    found = []
    for kept in results:
        try:
            found.append(replace(kept, result=(yield from kept.reopen())))
        except WordscopeError:
            found.append(kept)
    return found


def holds_text(kept: KeptResult) -> bool:
    return kept.record["rows"] is None


def article_of(kept: KeptResult, sentences: bool, pictures: Sequence[Picture] = ()) -> Article:
    withheld = _WITHHELD if holds_text(kept) and not sentences else _GONE * kept.lacks_rows
    origin = origin_lines(kept.provenance)
    table = replace(kept.table, title=public_title(kept))
    if (result := kept.result) is None:
        return Article(table, origin, withheld=withheld)
    table = replace(table, methods=table.methods or result.methods)
    quotations = [*_quotations(result)] if sentences and isinstance(result, WordUses) else []
    return Article(table, origin, _made_public(result.summary, result), pictures, withheld, quotations)


def _quotations(result: WordUses) -> Iterator[Quotation]:
    documents = result.space.source.documents
    groups = [(study, place) for study in result.studies for place in range(len(study.groups))]
    for study, place in groups[:_MOST_QUOTED]:
        name = study.groups[place].name * bool(result.grouping.column)
        for quote in islice(study.typical(place), min(_MOST_QUOTED // len(groups), _FROM_A_GROUP) or 1):
            text, (start, end) = quote.text, quote.marks[0]
            yield Quotation(name, (text[:start], text[start:end], text[end:]), documents.name(quote.document))


def public_title(kept: KeptResult) -> str:
    """A result's name may hold that of an unnamed model or corpus, which is a file's or folder's."""
    if kept.job not in ("compare", "align", "train"):
        return kept.name
    if kept.result:
        return _made_public(kept.name, kept.result)
    return kept.job.capitalize() if "Unnamed " in " ".join(kept.provenance.values()) else kept.name


def _made_public(text: str, result: Result) -> str:
    for source in sorted(result.sources, key=lambda each: -len(each.name)):
        if not source.named and source.name:
            text = re.sub(rf"(?<!\w){re.escape(source.name)}(?!\w)", source.public_name, text)
    return text


def revealed(shown: MapOfWords | None, results: Sequence[KeptResult], sentences: bool) -> list[str]:
    """One sentence for each kind of thing that the page would hold."""
    lines = []
    if shown:
        lines.append(
            f"The {counted(len(shown.scene), 'word')} of the map, with their counts and themes, and the "
            f"{NEIGHBOURS} nearest words of each. A name that is common in the text is a word like any other."
        )
    if results:
        lines.append(
            f"{counted(len(results), 'result')}: names, queries, figures and up to {MOST_ROWS} rows each."
        )
    studied = sentences and any(each.job == Uses.name for each in results)
    if studied or any(
        "document" in each.record["columns"] and (sentences or not holds_text(each)) for each in results
    ):
        lines.append("The names of documents, which may be those of their files, and their metadata.")
    if lines:
        lines.append("The settings, any filter, and the names that you gave to models and corpora.")
    if sentences:
        places = {
            f"the first use of up to {MOST_SENTENCES:,} words of the map": shown is not None,
            f"up to {_MOST_QUOTED} for each study of a word": studied,
            "those in the results' tables": any(map(holds_text, results)),
        }
        if quoted := " and ".join(place for place, holds in places.items() if holds):
            lines.append(f"Sentences as they were written, with any words that you dropped: {quoted}.")
    return lines


def with_names(text: str, names: Mapping[Model | Corpus, str]) -> str:
    """Puts names in the place of "Unnamed model" and its like, in their order."""
    for stand_in in {each.public_name for each in names}:
        own = [name or stand_in for each, name in names.items() if each.public_name == stand_in]
        first, *rest = text.split(stand_in)
        text = first + "".join(own[place % len(own)] + part for place, part in enumerate(rest))
    return text


def write_shared_page(
    path: Path,
    title: str,
    shown: MapOfWords | None,
    sentences: bool,
    own: Corpus | None,
    articles: list[Article],
) -> Task[tuple[str, ...]]:
    """`own` is the text of the map's model, if that is open. Gives any notices."""
    corpus, notices = None, list[str]()
    if shown and sentences:
        try:
            corpus = yield from text_of(shown.request.model, own)
        except WordscopeError:
            notices.append("The model's text is not here, so the map has no sentences.")
    write_page(path, (yield from web_page(title, shown, articles, corpus)))
    return tuple(notices)
