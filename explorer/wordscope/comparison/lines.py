"""Pairs each line of a text with its translation, and checks by their lengths that they stay in step.

Lines are paired as they stand in their files, so one that a filter or a recipe empties keeps its place.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Longs
from wordscope.core.errors import WordscopeError
from wordscope.corpus.corpus import Corpus

_RULE = "In parallel text, each line translates the same line of the other file."
_SHIFTS = (1, -1, 2, -2, 3, -3)
# A line scores 1 if a shift matches its length better and -1 if worse, less this handicap. With lengths that
# tell nothing, a stretch reaches a score of s about once in exp(0.6 s) lines.
_HANDICAP, _DECAY = 0.3, 0.6
_ODDS_AGAINST_ALARM = 10_000
# Large corpora that were aligned by a program have a few bad stretches, and train well enough.
_MOST_SHIFTED = 0.05


class PairedLines(NamedTuple):
    """For each side, the token of its corpus at which each pair starts, and then where the last ends."""

    starts: tuple[Longs, Longs]
    notices: tuple[str, ...]


class _Lines(NamedTuple):
    """The tokens of each line of a file: as it was read, and as the corpus keeps it."""

    name: str
    read: Longs
    kept: Longs

    def only(self, lines: Longs | slice) -> "_Lines":
        return _Lines(self.name, self.read[lines], self.kept[lines])


def pair_lines(source: Corpus, target: Corpus) -> PairedLines:
    """Two folders are paired file by file, so that one file's last empty lines cannot shift the next."""
    files = _by_file(source), _by_file(target)
    if len(files[0]) != len(files[1]) or len(files[0]) == 1:
        files = [_lines_of(source)], [_lines_of(target)]
    notices: list[str] = []
    pairs = [_in_step(ours, theirs, notices) for ours, theirs in zip(*files, strict=True)]
    first, second = (np.concatenate([[0], *(pair[side].kept for pair in pairs)]).cumsum() for side in (0, 1))
    return PairedLines((first, second), tuple(notices))


def _lines_of(corpus: Corpus) -> _Lines:
    tokenised = corpus.known_origin.tokenised
    read, bounds = np.diff(tokenised.sentence_tokens), tokenised.document_sentences
    chosen = np.zeros(len(bounds) - 1, np.bool_)
    chosen[corpus.chosen] = True
    kept = np.zeros_like(read)
    kept[bounds[0] : bounds[-1]][np.repeat(chosen, np.diff(bounds))] = np.diff(corpus.sentence_starts)
    return _Lines(corpus.name, read, kept)


def _by_file(corpus: Corpus) -> list[_Lines]:
    lines, sources = _lines_of(corpus), corpus.documents.sources
    firsts = np.flatnonzero(np.diff(sources.codes, prepend=-1))
    bounds = [0, *corpus.known_origin.tokenised.document_sentences[firsts[1:]].tolist(), len(lines.read)]
    return [
        lines.only(slice(*span))._replace(name=sources[first])
        for first, span in zip(firsts.tolist(), pairwise(bounds), strict=True)
    ]


def _in_step(ours: _Lines, theirs: _Lines, notices: list[str]) -> tuple[_Lines, _Lines]:
    """An empty line stands for a missing translation, unless the lines match only without such lines."""
    count = min(len(ours.read), len(theirs.read))
    as_they_stand = ours.only(slice(count)), theirs.only(slice(count))
    same_length = not (ours.read[count:].any() or theirs.read[count:].any())
    shifted = _shifted(*as_they_stand) if same_length else None
    if same_length and not shifted:
        return as_they_stand
    filled = ours.only(np.flatnonzero(ours.read)), theirs.only(np.flatnonzero(theirs.read))
    fits = len(filled[0].read) == len(filled[1].read) and _misfit(*filled) < _misfit(*as_they_stand)
    if fits and not _shifted(*filled):
        notices.append(
            f"{ours.name} and {theirs.name} match only without their empty lines, which were skipped."
        )
        return filled
    if not shifted:
        raise WordscopeError(
            f"{ours.name} has {len(ours.read)} lines and {theirs.name} has {len(theirs.read)}. {_RULE}"
        )
    problem = (
        f"{ours.name} and {theirs.name} are out of step from about line {shifted.start + 1:,} to "
        f"{shifted.stop:,}, to judge by the lengths of the lines. One has a line too many or too few there."
    )
    if len(shifted) > _MOST_SHIFTED * count:
        raise WordscopeError(f"{problem} {_RULE}")
    notices.append(problem)
    return as_they_stand


def _misfit(ours: _Lines, theirs: _Lines) -> float:
    """How much the ratio of the two lengths varies, over the lines that both have."""
    both = (ours.read > 0) & (theirs.read > 0)
    return float(np.log(ours.read[both] / theirs.read[both]).std()) if both.any() else math.inf


def _shifted(ours: _Lines, theirs: _Lines) -> range | None:
    """The stretch in which the lengths agree better with one side moved a few lines, beyond chance."""
    if not len(ours.read):
        return None
    first, second = np.log1p(ours.read), np.log1p(theirs.read)
    first += second.mean() - first.mean()
    in_place, found = np.abs(first - second), None
    best = math.log(len(first) * len(_SHIFTS) * _ODDS_AGAINST_ALARM) / _DECAY
    for shift in _SHIFTS:
        totals = np.append(
            0, (np.sign(in_place - np.abs(first - np.roll(second, shift))) - _HANDICAP).cumsum()
        )
        gains = totals - np.minimum.accumulate(totals)
        if gains[end := int(gains.argmax())] > best:
            best, found = gains[end], range(int(totals[:end].argmin()), end)
    return found
