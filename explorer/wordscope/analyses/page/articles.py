"""A result as a part of the page. Every text is escaped, and a figure is an image, which runs nothing."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import islice
from math import isfinite
from numbers import Integral, Real
from typing import Final, NamedTuple

from wordscope.analyses.table import Table, decimal_text
from wordscope.core.wording import with_minus_signs

MOST_ROWS: Final = 200
_LONG_TEXT = 40


class Picture(NamedTuple):
    description: str
    media_type: str
    wide: bytes
    # The same, set for a phone.
    narrow: bytes


class Quotation(NamedTuple):
    group: str
    # The sentence before the word, the word, and the rest.
    parts: tuple[str, str, str]
    document: str


@dataclass(frozen=True)
class Article:
    table: Table
    # What it is a result of.
    origin: Sequence[str] = ()
    summary: str = ""
    pictures: Sequence[Picture] = ()
    # Why its rows are not on the page, if they are not.
    withheld: str = ""
    quotations: Sequence[Quotation] = ()


def article_html(article: Article) -> str:
    table = article.table
    parts = [
        element("h2", table.title),
        *(element("p", line) for line in article.summary.splitlines()),
        *(element("p", caveat, "caveat") for caveat in table.caveats),
        *map(_picture, article.pictures),
        element("p", article.withheld, "note") if article.withheld else _table(table),
        element("h3", "Most typical sentences") * bool(article.quotations),
        *map(_quotation, article.quotations),
        *(element("p", line, "note") for line in article.origin),
        f"<details><summary>Methods</summary>{methods_html(table.methods)}</details>" * bool(table.methods),
    ]
    return f"<article>{''.join(parts)}</article>"


def methods_html(methods: str) -> str:
    paragraph, _, references = methods.partition("\n\n")
    return element("p", paragraph) + "".join(
        element("p", each, "reference") for each in references.splitlines()
    )


def element(tag: str, text: str, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{tag}{attribute}>{escape(text)}</{tag}>"


def _quotation(quotation: Quotation) -> str:
    before, word, after = map(escape, quotation.parts)
    source = element("p", " · ".join(filter(None, (quotation.group, quotation.document))), "note")
    return f'<blockquote><p dir="auto">{before}<mark>{word}</mark>{after}</p>{source}</blockquote>'


def _picture(picture: Picture) -> str:
    wide, narrow = (f"data:{picture.media_type};base64,{b64encode(each).decode()}" for each in picture[2:])
    return (
        f'<picture><source media="(max-width: 640px)" srcset="{narrow}">'
        f'<img alt="{escape(picture.description)}" src="{wide}"></picture>'
    )


def _table(table: Table) -> str:
    rows = list(islice(table.rows, MOST_ROWS))
    numeric = [any(isinstance(row[n], Real) for row in rows) for n in range(len(table.columns))]
    head = "".join(element("th", name, "number" * numeric[n]) for n, name in enumerate(table.columns))
    body = "".join(f"<tr>{''.join(_cells(row))}</tr>" for row in rows)
    more = f"The first {len(rows):,} of {len(table.rows):,} rows."
    return (
        f'<div class="rows" tabindex="0"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>" + element("p", more, "note") * (len(rows) < len(table.rows))
    )


def _cells(row: Sequence[object]) -> Iterator[str]:
    for value in row:
        if isinstance(value, bool):
            yield element("td", "yes" if value else "no", "number")
        elif isinstance(value, Real):
            yield element("td", _number(value), "number")
        else:
            text = "" if value is None else str(value)
            yield element("td", text, "long" * (len(text) > _LONG_TEXT))


def _number(value: Real) -> str:
    number = float(value)
    if isinstance(value, Integral):
        # Four digits get no comma, as they may be a year.
        return with_minus_signs(f"{int(value):{',' * (abs(number) >= 10_000)}d}")
    return with_minus_signs(decimal_text(number)) * isfinite(number)
