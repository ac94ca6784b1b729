"""Puts the page together. Its policy lets the browser load nothing, and run no script but the page's own."""

import json
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Final

from wordscope.analyses.page.articles import Article, article_html, element, methods_html
from wordscope.analyses.page.atlas import MOST_WORDS, map_data
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.figures.theme import DARK, LIGHT, Theme
from wordscope.io.atomic import write_whole
from wordscope_resources import resource

if TYPE_CHECKING:
    from wordscope.analyses.map import MapOfWords

PAGE_SUFFIX: Final = ".html"


def web_page(
    title: str, shown: "MapOfWords | None", articles: Sequence[Article] = (), corpus: Corpus | None = None
) -> Task[str]:
    """Sentences go onto the map only from a `corpus` that is given."""
    parts, scripts, data = dict[str, str](), ["tabs.js"], ""
    if articles:
        parts["results"] = "".join(map(article_html, articles))
    if shown is not None:
        check_size(len(shown.word_map.layout))
        scripts += ["canvas.js", "controls.js"]
        # With no "<" in it, no word can end the element that holds it.
        data = json.dumps((yield from map_data(shown, corpus)), separators=(",", ":")).replace("<", "\\u003c")
        caption = "  ·  ".join([shown.caption, *shown.caveats])
        parts["map"] = Template(_read("map.html")).substitute(caption=escape(caption))
    if shown is not None:
        parts["methods"] = (
            f"<article>{element('h2', 'How the map was made')}{methods_html(shown.methods)}</article>"
        )
    script = f'"use strict";\n{"".join(map(_read, scripts))}'
    style = f"{_roles(LIGHT)}@media (prefers-color-scheme: dark){{{_roles(DARK)}}}\n{_read('page.css')}"
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    tabs, mains = "", ""
    for place, (name, content) in enumerate(parts.items()):
        tabs += f'<button value="{name}" aria-pressed="{json.dumps(not place)}">{name.capitalize()}</button>'
        kind = "atlas" if name == "map" else "reading"
        mains += f'<main id="{name}" class="{kind}"{" hidden" * bool(place)}>{content}</main>\n'
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<link rel="icon" href="data:,">'
        f"{element('title', title)}<style>{style}</style></head>\n"
        f"<body><header>{element('h1', title)}<nav>{tabs}</nav></header>\n"
        "<noscript>The map and the tabs need JavaScript. Open this file in a web browser.</noscript>\n"
        f'{mains}<script type="application/json" id="data">{data}</script>\n'
        f"<script>{script}</script></body></html>\n"
    )


def check_size(words: int) -> None:
    if words > MOST_WORDS:
        raise WordscopeError(f"A page holds a map of up to {MOST_WORDS:,} words, and this one has {words:,}.")


def write_page(path: Path, page: str) -> None:
    write_whole(path, page.encode(errors="replace"))


def framed(page: str) -> str:
    """For a notebook, whose own page it then cannot touch."""
    style = "width: 100%; height: 640px; border: 1px solid #8884; border-radius: 6px"
    return f'<iframe title="Map" sandbox="allow-scripts" style="{style}" srcdoc="{escape(page)}"></iframe>'


def _read(name: str) -> str:
    return resource(f"page/{name}").read_text(encoding="utf-8")


def _roles(theme: Theme) -> str:
    colours = (f"--{role}:{colour};" for role, colour in asdict(theme).items() if str(colour).startswith("#"))
    return f":root{{{''.join(colours)}}}"


def _digest(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"
