"""Text encoded once as integers. Training never sees a string."""

from dataclasses import dataclass

from wordscope.arrays import Ids, Longs
from wordscope.corpus.vocabulary import Vocabulary


@dataclass(frozen=True)
class SourceStamp:
    """What a model remembers of a file that it was trained on: no text, and no absolute path."""

    name: str
    fingerprint: str


@dataclass(frozen=True, eq=False)
class Corpus:
    """Sentence n is `ids[sentence_starts[n]:sentence_starts[n + 1]]`, and no window crosses a sentence."""

    name: str
    vocabulary: Vocabulary
    ids: Ids
    sentence_starts: Longs
    tokens_read: int
    sources: tuple[SourceStamp, ...] = ()
