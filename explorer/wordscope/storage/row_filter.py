"""Keeps the rows of a foreign file that can be used, and counts whatever it drops or repairs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from wordscope.core.arrays import Floats
from wordscope.core.errors import WordscopeError
from wordscope.core.wording import counted
from wordscope.io.tables.headers import names_total
from wordscope.storage.detect_format import BINARY, TEXT, FileLayout
from wordscope.storage.sidecar_words import Sidecar
from wordscope.storage.vector_reader import Block
from wordscope.vectors.embedding import row_norms

_UNREADABLE = "Left out {count} without a word and {dimensions} numbers"
_UNUSABLE = "Left out {count} whose numbers are all zero, or not finite"
_REPEATED = "Left out {count} repeating an earlier word"
_TOTALS = "Left out {count} of totals or means"
_RESPELLED = "Marked bytes that are not UTF-8 in {count}"

_CONTROL = bytes([*range(9), *range(11, 32)])
_EXAMPLES = 3
# One set of millions of words would freeze the window while it grew. A power of two would crowd each shard.
_SHARDS = 61


def _has_control(spellings: bytes) -> bool:
    return len(spellings.translate(None, _CONTROL)) < len(spellings)


class RowFilter:
    def __init__(self, layout: FileLayout, limit: int | None, sidecar: Sidecar | None) -> None:
        self.words: list[str] = []
        # The columns of any metadata, for the rows that were kept.
        self.metadata: dict[str, list[str]] = {name: [] for name in sidecar.columns} if sidecar else {}
        self._sidecar = sidecar
        self._layout = layout
        self._limit = limit
        self._rows_seen = 0
        self._garbled = 0
        self._sums = np.zeros(layout.dimensions)
        self._taken: list[set[str]] = [set() for _ in range(_SHARDS)]
        self._respellings: dict[str, bytes] = {}
        self._faults: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)

    @property
    def is_full(self) -> bool:
        return len(self.words) == self._limit

    def sift(self, block: Block) -> Floats:
        """The rows to keep. Their words are added to `words`."""
        rows = self._usable(block)
        may_be_a_sheet = self._layout.format == TEXT and self._layout.promised is None
        return self._without_totals(rows) if may_be_a_sheet else rows

    def _usable(self, block: Block) -> Floats:
        room = len(block.matrix) if self._limit is None else self._limit - len(self.words)
        first, self._rows_seen = self._rows_seen, self._rows_seen + len(block.matrix)
        usable = row_norms(block.matrix) > 0
        if block.whole.all() and usable.all() and (words := self._if_all_new(block.words)) is not None:
            self.words += words[:room]
            self._keep_metadata(first, range(len(words))[:room])
            return block.matrix[:room]
        kept: list[int] = []
        for row, spelling in enumerate(block.words.split(b"\n")[:-1]):
            if len(kept) < room and self._admit(spelling, block.whole[row], usable[row]):
                kept.append(row)
        self._refuse_rubbish(allowance=100)
        self._keep_metadata(first, kept)
        return block.matrix[kept]

    def finish(self) -> tuple[str, ...]:
        """The notices for the user."""
        name, promised = self._layout.path.name, self._layout.promised
        self._refuse_rubbish(allowance=0)
        for shard in self._taken:
            shard.clear()
        if not self.words:
            raise WordscopeError(f"{name} holds no usable vectors: every row is zero, or not finite.")
        notices = []
        if promised is not None and promised != self._rows_seen and not self.is_full:
            doubt = " It may be cut short." if promised > self._rows_seen else ""
            notices.append(
                f"The header says {promised:,} words, but the file holds {self._rows_seen:,}.{doubt}"
            )
        for fault, count in self._faults.items():
            rows = counted(count, "row")
            examples = ", ".join(self._examples[fault] + ["…"] * (count > _EXAMPLES))
            notices.append(f"{fault.format(count=rows, dimensions=self._layout.dimensions)}: {examples}.")
        if self._sidecar and self._sidecar.renamed:
            rows = counted(self._sidecar.renamed, "row")
            notices.append(f"Gave a number, such as #2, to {rows} whose label was empty or had been used.")
        return tuple(notices)

    def _without_totals(self, rows: Floats) -> Floats:
        names = list(takewhile(names_total, reversed(self.words[len(self.words) - len(rows) :][-3:])))
        body, last = np.split(rows, [len(rows) - len(names)])
        count = len(self.words) - len(names)
        with np.errstate(all="ignore"):
            self._sums += body.sum(axis=0)
            # A spreadsheet rounds what it saves.
            agree = [
                np.linalg.norm(last - each, axis=1) <= 0.05 * np.linalg.norm(each)
                for each in (self._sums, self._sums / count)
            ]
            if count < 2 or not np.logical_or(*agree).all():
                self._sums += last.sum(axis=0)
                return rows
        del self.words[count:]
        for name in reversed(names):
            self._note(_TOTALS, name)
        return body

    def _keep_metadata(self, first: int, rows: Sequence[int]) -> None:
        for name, column in self._sidecar.columns.items() if self._sidecar else ():
            self.metadata[name] += [column[first + row] for row in rows]

    def _if_all_new(self, spellings: bytes) -> list[str] | None:
        """The quick way, for a block with nothing amiss."""
        text = spellings.decode(errors="replace")
        words = text.split("\n")[:-1]
        fresh, shards = set(words), [self._taken[hash(word) % _SHARDS] for word in words]
        if len(fresh) < len(words) or "" in fresh or "\ufffd" in text or _has_control(spellings):
            return None
        if self._is_ragged(text) or any(map(set.__contains__, shards, words)):
            return None
        for shard, word in zip(shards, words, strict=True):
            shard.add(word)
        return words

    def _admit(self, spelling: bytes, whole: bool, usable: bool) -> bool:
        word = spelling.decode(errors="replace")
        respelled = "\ufffd" in word and word.encode() != spelling
        # Words that differ only in their broken bytes must not become one.
        if respelled and self._respellings.setdefault(word, spelling) != spelling:
            word = spelling.decode(errors="backslashreplace")
        if self._layout.format == BINARY and _has_control(spelling):
            self._garbled += 1
        if not (whole and word) or self._is_ragged(word):
            return self._note(_UNREADABLE, word)
        if not usable:
            return self._note(_UNUSABLE, word)
        if word in (shard := self._taken[hash(word) % _SHARDS]):
            return self._note(_REPEATED, word)
        if respelled:
            self._note(_RESPELLED, word)
        shard.add(word)
        self.words.append(word)
        return True

    def _is_ragged(self, words: str) -> bool:
        """In a table, a row with a cell too many would pass it off as part of its word."""
        return self._layout.columns is not None and "\t" in words

    def _note(self, fault: str, word: str) -> bool:
        self._faults[fault] += 1
        if self._faults[fault] <= _EXAMPLES:
            self._examples[fault].append(repr(word[:30]))
        return False

    def _refuse_rubbish(self, allowance: int) -> None:
        """A binary file read out of step gives words made of floats, and floats made of words."""
        if 2 * self._faults[_UNREADABLE] + 4 * self._garbled > self._rows_seen + allowance:
            raise WordscopeError(
                f"{self._layout.path.name} is damaged, or its header is wrong: "
                f"too few of its rows are a word and {self._layout.dimensions:,} numbers."
            )
