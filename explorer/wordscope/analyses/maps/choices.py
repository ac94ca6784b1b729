"""What can be chosen for a map. The window holds these parts, and a request is all of them with a model."""

import re
from dataclasses import dataclass, fields, replace
from typing import Any, Final, TypeVar

from wordscope.analyses.request import given
from wordscope.analyses.themes import theme_names, word_count
from wordscope.core.options import option
from wordscope.corpus.corpus import Corpus
from wordscope.projection.methods import AXES, PCA, TSNE
from wordscope.projection.tsne import MOST_PERPLEXITY, PERPLEXITY
from wordscope.text.vocabulary import Vocabulary
from wordscope.text.word_lists import WordList

Part = TypeVar("Part")

THEME: Final = "theme"
METHOD_NAMES: Final = {TSNE: "t-SNE", PCA: "PCA", AXES: "Word axes"}
ENDS: Final = ("left", "right", "bottom", "top")
# The choices that only one method heeds.
METHOD_CHOICES: Final = {TSNE: ("perplexity", "seed"), PCA: ("across", "up"), AXES: ENDS}
_NAMED = re.compile(r"(.+?)[:：] +(\S.*)")


def optional_list(label: str, help: str) -> Any:
    return given(label, help, WordList, "LIST", required=False)


def _component(usual: int, way: str) -> Any:
    return option(usual, f"Component {way}", f"For pca: the component {way} ({usual}).", bounds=(1, 10**6))


@dataclass(frozen=True)
class Arrangement:
    """Which words are mapped, and where they go."""

    method: str = option(TSNE, "The method", "How to place the words (tsne).", choices=(TSNE, PCA, AXES))
    words: int = word_count()
    perplexity: float = option(
        PERPLEXITY,
        "Perplexity",
        "About how many neighbours each word holds on to.",
        kind=float,
        bounds=(1, MOST_PERPLEXITY),
    )
    seed: int = option(1, "Seed", "The same seed gives the same map.", bounds=(0, 2**31 - 1))
    across: int = _component(1, "across")
    up: int = _component(2, "up")
    left: WordList | None = optional_list("Left", "For axes: the words at the left end.")
    right: WordList | None = optional_list("Right", "For axes: the words at the right end.")
    bottom: WordList | None = optional_list("Bottom", "For axes: the words at the bottom.")
    top: WordList | None = optional_list("Top", "For axes: the words at the top.")
    word_list: WordList | None = optional_list("Word list", "Map these words, and not the commonest.")
    around: WordList | None = optional_list("Around", "Map these words and their 100 nearest neighbours.")
    only: str = option("", "Filter", "Map only the words that meet this, as in frequency>100.", public=True)

    @property
    def is_whole(self) -> bool:
        """Whether it maps the commonest words, and not a chosen few."""
        return self.word_list is None and self.around is None and not self.only

    @property
    def ends(self) -> tuple[WordList | None, ...]:
        return self.left, self.right, self.bottom, self.top

    @property
    def effective(self) -> "Arrangement":
        """Without the choices of the other methods, which do not change this map."""
        unheeded = (name for method, own in METHOD_CHOICES.items() if method != self.method for name in own)
        return replace(part_of(self, Arrangement), **{name: getattr(Arrangement, name) for name in unheeded})


@dataclass(frozen=True)
class Look:
    """What the picture shows of its words."""

    colour: str = option(THEME, "Colour by", "The column to colour by (theme).", public=True)
    label: str = option("", "Label by", "The column to label by (themes, then words).", public=True)
    select: str | None = given("Word", "Point out a word and its ten nearest.", str, "WORD", required=False)
    second: str | None = given("Second word", "Join --select to this word.", str, "WORD", required=False)
    view: str = option("", "View", "The part to draw, as x,y,width,height (all of it).", public=True)


@dataclass(frozen=True)
class Sources:
    """What the columns that the user defines are made from."""

    pattern: str = option(
        "", "Pattern", "Makes the column pattern: *ing, or a regular expression.", public=True
    )
    lists: tuple[WordList, ...] = given(
        "Lists", 'Adds to the column list: "Metals: gold, iron".', WordList, "LIST", required=False, many=True
    )
    low: WordList | None = optional_list("Low end", "Makes the column scale, with --high.")
    high: WordList | None = optional_list("High end", "Makes the column scale, with --low.")
    similar_to: str | None = given(
        "Similar to", "Makes the column similarity (the word of --select).", str, "WORD", required=False
    )
    corpus: Corpus | None = given(
        "Corpus", "The text whose columns say where a word is most used.", Corpus, "PATH", required=False
    )
    every: int | None = option(
        None, "Period", "The years in a period, for when a word is most used.", kind=int, bounds=(1, 10**6)
    )
    rename: tuple[str, ...] = theme_names()


def part_of(choices: Any, kind: type[Part]) -> Part:
    return kind(**values_of(choices, kind))


def values_of(choices: Any, kind: Any) -> dict[str, Any]:
    return {each.name: getattr(choices, each.name) for each in fields(kind)}


def with_name_inside(words: WordList) -> WordList:
    """A list's name is drawn on the map, so it travels in the list's text, as "Metals: gold, iron"."""
    if not words.name or not words.entries:
        return words
    name = " · ".join(WordList.typed(re.sub("[:：] *", " ", words.name)).entries)
    return WordList((f"{name}: {words.entries[0]}", *words.entries[1:]))


def with_name_outside(words: WordList, vocabulary: Vocabulary | None = None) -> WordList:
    first = words.entries[0] if words.entries else ""
    named = _NAMED.fullmatch(first)
    if not named or (vocabulary and vocabulary.row_of(first) is not None):
        return words
    return WordList((named[2], *words.entries[1:]), named[1])
