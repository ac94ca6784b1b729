"""Finds the lines that recur across documents, such as mastheads, signatures and disclaimers."""

from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Ids, Longs, Mask, read_only
from wordscope.corpus.tokenised_text import TokenisedText

FEWEST_DOCUMENTS = 3
# Writers meet on a shorter sentence by chance. It counts only as a line of its own in many of the documents.
LONG_SENTENCE = 8
SHARE_FOR_SHORT_LINES = 0.3


class Recurring(NamedTuple):
    """`sentences` has every occurrence, in order, and `lines` says which line each is."""

    sentences: Longs
    lines: Longs
    # For each line, its first occurrence and how many documents hold it.
    firsts: Longs
    documents: Longs


def find_recurring(
    tokenised: TokenisedText, ids: Ids, starts: Longs, among: Longs, originals: Mask
) -> Recurring:
    """Sentence n is `ids[starts[n]:starts[n + 1]]`. Only documents that are `originals` are counted."""
    from wordscope_kernels.duplicates.hashing import hash_sentences

    hashes = np.empty(len(starts) - 1, np.uint64)
    hash_sentences(read_only(ids, np.int32), read_only(starts, np.int64), hashes)
    # Counting by a part of the hash rules most sentences out, and spares sorting them.
    buckets = (hashes >> np.uint64(64 - len(hashes).bit_length() - 1)).astype(np.int64)
    sentences = np.flatnonzero((np.bincount(buckets)[buckets] >= FEWEST_DOCUMENTS) & (np.diff(starts) > 0))
    documents = tokenised.document_sentences.searchsorted(sentences, "right") - 1
    long = starts[sentences + 1] - starts[sentences] >= LONG_SENTENCE
    wanted = np.isin(documents, among) & (long | _is_whole_line(tokenised, sentences))
    sentences, documents, long = sentences[wanted], documents[wanted], long[wanted]
    _, firsts, lines = np.unique(hashes[sentences], return_index=True, return_inverse=True)
    pairs = np.unique((lines * len(originals) + documents)[originals[documents]])
    spread = np.bincount(pairs // len(originals), minlength=len(firsts))
    needed = np.where(long[firsts], 0, SHARE_FOR_SHORT_LINES * originals[among].sum())
    recurs = spread >= needed.clip(min=FEWEST_DOCUMENTS)
    numbers = np.cumsum(recurs) - 1
    return Recurring(
        sentences[recurs[lines]], numbers[lines[recurs[lines]]], sentences[firsts[recurs]], spread[recurs]
    )


def _is_whole_line(tokenised: TokenisedText, sentences: Longs) -> Mask:
    """A sentence starts at its first word, so speech in quotation marks is not one."""
    text, starts = tokenised.text, tokenised.sentence_bytes
    # The byte before the very first is the last of the text, which ends a line.
    whole: Mask = (text[starts[sentences] - 1] == ord("\n")) & (text[starts[sentences + 1] - 1] == ord("\n"))
    return whole
