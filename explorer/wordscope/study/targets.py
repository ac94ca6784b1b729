"""What a study looks for in a text: a word, a phrase, or a list of them taken together."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles, Longs, Mask
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.core.wording import first_few
from wordscope.study.text import StudyText
from wordscope.text.lookup import find_word, try_word
from wordscope.text.normalising import normaliser_for
from wordscope.text.recipe import Recipe
from wordscope.text.word_lists import WordList

_NAMED = 5
# More words than this that are no phrase of the text are a line of a list.
_LONGEST_PHRASE = 4


class Spans(NamedTuple):
    """The first and the last token of some uses, in the order of the text."""

    firsts: Longs
    lasts: Longs

    def part(self, chosen: Longs | Mask | slice) -> "Spans":
        return Spans(self.firsts[chosen].copy(), self.lasts[chosen].copy())

    def hits(self, starts: Longs) -> Doubles:
        """How many begin in each stretch of tokens, from one of `starts` to the next."""
        return np.diff(self.firsts.searchsorted(starts)).astype(np.float64)

    def thinned(self, most: int) -> "Spans":
        """An even sample, if there are more than that."""
        return self.part(slice(None, None, max(1, -(-len(self.firsts) // most))))


@dataclass(frozen=True, eq=False)
class Target:
    # As it was typed.
    name: str
    # The words of the text that it is made of.
    words: tuple[int, ...]
    spans: Spans
    notices: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.spans.firsts)


def find_target(
    text: StudyText, wanted: WordList, *, phrases_only: bool = False, as_list: bool = False
) -> Task[Target]:
    """The uses of a list's entries, of which there may be none.

    Among several entries, one with spaces is a phrase. Alone, it is a phrase if the text has that phrase, and
    several words if not; unless `phrases_only` or `as_list` decides.
    """
    singles: list[int] = []
    phrases: list[tuple[list[int], Longs]] = []
    absent, notices = [], []
    for entry in wanted.entries:
        if match := try_word(text.vocabulary, entry):
            singles.append(match.row)
            notices.append(match.note)
            continue
        parts = _parts(text, entry)
        rows = [row for _, row in parts if row is not None]
        alone = len(wanted.entries) == 1
        if (
            len(parts) == len(rows) > 1
            and not (alone and as_list)
            and len(firsts := (yield from _find_phrase(text, rows)))
        ):
            phrases.append((rows, firsts))
        elif phrases_only or not (alone or len(parts) > _LONGEST_PHRASE) or not rows or " " not in entry:
            absent.append(entry)
        else:
            singles += rows
            absent += [word for word, row in parts if row is None]
            if len(parts) > 1 and not as_list:
                notices.append(f"“{entry}” is not a phrase in this text, so each of its words counts.")
    found = [((yield from text.positions(np.array(singles))), 1)] if singles else []
    found += [(firsts, len(rows)) for rows, firsts in phrases]
    if absent:
        notices.append(f"Not in this text: {first_few(absent, _NAMED)}.")
    words = tuple(dict.fromkeys([*singles, *(row for rows, _ in phrases for row in rows)]))
    return Target(wanted.name or wanted.text, words, _merged(found), tuple(filter(None, notices)))


def require_target(text: StudyText, wanted: WordList) -> Task[Target]:
    """Where the text has no use of it, this says why, and offers close spellings."""
    target = yield from find_target(text, wanted)
    if len(target):
        return target
    if len(wanted.entries) < 2 and " " not in wanted.text:
        find_word(text.vocabulary, wanted.text)
    raise WordscopeError(f"This text has no use of {wanted.title}.")


def _parts(text: StudyText, entry: str) -> list[tuple[str, int | None]]:
    """The words of a phrase, without those that the text's recipe drops."""
    words = entry.split()
    dropped = normaliser_for(text.vocabulary.recipe or Recipe()).terms(words)[1]
    matches = [(word, try_word(text.vocabulary, word)) for at, word in enumerate(words) if at not in dropped]
    return [(word, match.row if match else None) for word, match in matches]


def _find_phrase(text: StudyText, rows: list[int]) -> Task[Longs]:
    rarest = int(text.counts[rows].argmin())
    firsts = (yield from text.positions(np.array([rows[rarest]]))) - rarest
    firsts = firsts[(firsts >= 0) & (firsts + len(rows) <= len(text.ids))]
    for place, row in enumerate(rows):
        firsts = firsts[text.ids[firsts + place] == row]
    ends = text.sentence_starts[text.sentence_starts.searchsorted(firsts, "right")]
    return firsts[firsts + len(rows) <= ends]


def _merged(found: list[tuple[Longs, int]]) -> Spans:
    """Of two uses that overlap, such as "tax" and "income tax", the earlier or the longer stays."""
    if len(found) == 1 and found[0][1] == 1:
        return Spans(found[0][0], found[0][0])
    none = np.empty(0, np.int64)
    firsts = np.concatenate([none, *(each for each, _ in found)])
    lasts = np.concatenate([none, *(each + length - 1 for each, length in found)])
    spans = Spans(firsts, lasts).part(np.lexsort((-lasts, firsts)))
    return spans.part(spans.firsts > np.maximum.accumulate(np.append(-1, spans.lasts))[:-1])
