"""Takes the cleaning steps that a recipe asks for, and reports the repetition that it leaves in."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from wordscope.core.arrays import Ids, Longs
from wordscope.core.machine import require_memory
from wordscope.core.tasks import Progress, Task
from wordscope.core.wording import counted, shortened
from wordscope.corpus.cleaning import patterns
from wordscope.corpus.cleaning.cuts import CleanText, Cuts
from wordscope.corpus.cleaning.recurring import FEWEST_DOCUMENTS, find_recurring
from wordscope.corpus.duplicates import find_duplicates
from wordscope.corpus.tokenised_text import TokenisedText
from wordscope.io.prefetch import prefetched
from wordscope.text.recipe import DROP, KEEP, NEAR, NONE, ONCE, Recipe
from wordscope.text.segmentation import WORD_BREAK
from wordscope.text.terms import Fate
from wordscope.text.typed_patterns import compile_ignored, parse_spellings

# A longer text is searched for repetition only when the recipe drops some.
MOST_TOKENS_REPORTED: Final = 200_000_000
# Recurring lines get a notice once they make up this much of the text.
_NOTABLE_SHARE = 0.005
_SEPARATED = re.compile(r"[-‐_/]|[.](?!\d)")
_TOKENS_AT_ONCE = 1 << 20


def _no_rows() -> Longs:
    return np.empty((0, 3), np.int64)


@dataclass(frozen=True, eq=False)
class Cleaning:
    """What was cut, and what was found whether or not it was cut."""

    cuts: Cuts = field(default_factory=Cuts)
    # A row for each duplicate: its document, the first of its group, and 1 if it is an exact copy.
    duplicates: Longs = field(default_factory=_no_rows)
    # A row for each recurring line, the weightiest first: its first sentence, its documents, all its tokens.
    recurring: Longs = field(default_factory=_no_rows)
    links: int = 0
    books: int = 0
    ignored: int = 0

    def pack(self) -> dict[str, Longs]:
        return {
            "cuts": np.concatenate([self.cuts.starts, self.cuts.ends, self.cuts.fates]),
            "duplicates": self.duplicates.ravel(),
            "recurring": self.recurring.ravel(),
            "cleaned": np.array([self.links, self.books, self.ignored], np.int64),
        }

    @classmethod
    def unpack(cls, arrays: Mapping[str, NDArray[Any]]) -> "Cleaning":
        duplicates, recurring = (arrays[name].reshape(-1, 3) for name in ("duplicates", "recurring"))
        return cls(Cuts(*arrays["cuts"].reshape(3, -1)), duplicates, recurring, *arrays["cleaned"].tolist())

    @property
    def copies(self) -> str:
        """Such as "3 exact duplicates and 1 near-duplicate"; empty if there are none."""
        exact = int(self.duplicates[:, 2].sum())
        kinds = ((exact, "exact duplicate"), (len(self.duplicates) - exact, "near-duplicate"))
        return " and ".join(counted(count, noun) for count, noun in kinds if count)

    def notices(self, tokenised: TokenisedText, recipe: Recipe, tokens: int) -> Iterator[str]:
        if self.links:
            yield f"Left out {counted(self.links, 'link')}. You can keep links (--keep-links)."
        if self.books:
            yield (
                f"Left out Project Gutenberg's header and licence in {counted(self.books, 'document')}. "
                "You can keep them (--keep-boilerplate)."
            )
        if recipe.ignore and not self.ignored:
            yield f"The pattern to ignore, “{recipe.ignore}”, matches no word of the text."
        several = [each for each in parse_spellings(recipe.spellings) if _SEPARATED.search(each)]
        if several and not recipe.pretokenised:
            yield f"Only single words can be merged, so “{several[0]}” and any like it were left as they are."
        if len(self.duplicates) and recipe.drop_duplicates == NONE:
            copy, first = (tokenised.documents.name(int(each)) for each in self.duplicates[0, :2])
            yield (
                f"The documents include {self.copies}: for one, “{copy}” repeats “{first}”. "
                "To count each once, drop duplicates (--drop-duplicates)."
            )
        share = self.recurring[:, 2].sum() / tokens
        if share >= _NOTABLE_SHARE and recipe.recurring_lines == KEEP:
            line = sentence_text(tokenised, self.recurring[0, 0], 60)
            yield (
                f"Lines that recur across documents, such as “{line}”, make up {share:.1%} of the text. "
                "You can count them once or drop them (--recurring-lines)."
            )


def clean(tokenised: TokenisedText, recipe: Recipe, documents: Longs) -> Task[Cleaning]:
    """Text that is already tokenised has been cleaned by its owner, so only the steps asked for apply."""
    cuts, links, books, ignored = Cuts(), 0, 0, 0
    if not (recipe.keep_boilerplate or recipe.pretokenised):
        starts, ends = yield from patterns.boilerplate(tokenised, documents)
        cuts = cuts.plus(starts, ends, Fate.BOILERPLATE)
        books = len(np.unique(_holders(tokenised, documents, starts)))
    if not (recipe.keep_links or recipe.pretokenised):
        finder = patterns.link_finder(tokenised)
        starts, ends = yield from patterns.matches(tokenised, documents, finder, "Looking for links")
        links = len(_holders(tokenised, documents, starts[cuts.before(ends) == cuts.before(starts)]))
        cuts = cuts.plus(starts, ends, Fate.LINK)
    if recipe.ignore:
        finder = patterns.pattern_finder(compile_ignored(recipe.ignore))
        starts, ends = yield from patterns.matches(tokenised, documents, finder, "Looking for the pattern")
        cuts, ignored = cuts.plus(starts, ends, Fate.IGNORED), len(_holders(tokenised, documents, starts))
    cleaning = Cleaning(cuts, links=links, books=books, ignored=ignored)
    if _drops_repetition(recipe) and len(documents) > 1:
        return (yield from _with_repetition(cleaning, tokenised, recipe, documents))
    return cleaning


@contextmanager
def reporting(
    cleaning: Cleaning, tokenised: TokenisedText, recipe: Recipe, documents: Longs
) -> Iterator[Task[Cleaning]]:
    """Looks for repetition that the recipe leaves in. No word depends on it, so it has a thread of its own.

    Gives a task that waits for the cleaning with its report.
    """

    def search() -> Iterator[Progress | Cleaning]:
        # In parallel text a line belongs to its translation, however often it recurs.
        wanted = len(documents) > 1 and len(tokenised.codes) <= MOST_TOKENS_REPORTED and not tokenised.aligned
        if wanted and not _drops_repetition(recipe):
            yield (yield from _with_repetition(cleaning, tokenised, recipe, documents))

    def wait(found: Iterator[Progress | Cleaning | None]) -> Task[Cleaning]:
        for item in found:
            if isinstance(item, Cleaning):
                return item
            yield item or Progress("Looking for copies")
        return cleaning

    with closing(prefetched(search(), 0)) as found:
        yield wait(found)


def sentence_text(tokenised: TokenisedText, sentence: int, longest: int) -> str:
    start, end = tokenised.sentence_bytes[sentence : sentence + 2].tolist()
    raw = tokenised.text[start : min(end, start + 4 * longest + 4)].tobytes()
    line = raw.decode(errors="ignore").replace(WORD_BREAK, "").partition("\n")[0]
    return shortened(" ".join(line.split()), longest)


def _drops_repetition(recipe: Recipe) -> bool:
    return recipe.drop_duplicates != NONE or recipe.recurring_lines != KEEP


def _with_repetition(
    cleaning: Cleaning, tokenised: TokenisedText, recipe: Recipe, documents: Longs
) -> Task[Cleaning]:
    """Adds the duplicates and recurring lines. Cut tokens do not count: tweets may differ only in links."""
    cuts = cleaning.cuts
    tokens, bounds = tokenised.sentence_tokens, tokenised.document_sentences
    ids, starts = _uncut(CleanText(tokenised, cuts)), tokens - cuts.before(tokens) if len(cuts) else tokens
    found = yield from find_duplicates(ids, starts[bounds], documents)
    copies = np.flatnonzero(found.copies)
    duplicates = np.column_stack([copies, found.groups[copies], found.exact[copies]]).astype(np.int64)
    if recipe.drop_duplicates != NONE:
        dropped = copies if recipe.drop_duplicates == NEAR else np.flatnonzero(found.exact)
        cuts = cuts.plus(tokens[bounds[dropped]], tokens[bounds[dropped + 1]], Fate.DUPLICATE)
    if len(documents) < FEWEST_DOCUMENTS:
        return replace(cleaning, cuts=cuts, duplicates=duplicates)
    lines = find_recurring(tokenised, ids, starts, documents, ~found.copies)
    sizes = np.bincount(lines.lines, np.diff(starts)[lines.sentences], len(lines.firsts)).astype(np.int64)
    recurring = np.column_stack([lines.firsts, lines.documents, sizes])[np.lexsort((lines.firsts, -sizes))]
    if recipe.recurring_lines in (ONCE, DROP):
        spared = lines.firsts if recipe.recurring_lines == ONCE else lines.firsts[:0]
        dropped = np.setdiff1d(lines.sentences, spared).astype(np.int64)
        cuts = cuts.plus(tokens[dropped], tokens[dropped + 1], Fate.RECURRING)
    return replace(cleaning, cuts=cuts, duplicates=duplicates, recurring=recurring)


def _uncut(text: CleanText) -> Ids:
    """The form of each token that is left."""
    total = len(text.tokenised.codes)
    require_memory(4 * total, "Looking for copies", "Open a part of the documents.")
    ids, size = np.empty(total, np.int32), 0
    for first in range(0, total, _TOKENS_AT_ONCE):
        forms = text.codes(first, min(first + _TOKENS_AT_ONCE, total)) >> 1
        forms = forms[forms < text.first_cut_form] if len(text.cuts) else forms
        ids[size : size + len(forms)] = forms
        size += len(forms)
    return ids[:size]


def _holders(tokenised: TokenisedText, documents: Longs, tokens: Longs) -> Longs:
    """The document of each token, if it is one of these."""
    holders = tokenised.sentence_tokens[tokenised.document_sentences].searchsorted(tokens, "right") - 1
    return holders[np.isin(holders, documents)]
