"""Settings that suit the size of a corpus."""

from typing import Any

from wordscope.corpus.corpus import Corpus
from wordscope.machine import usable_cores
from wordscope.training.settings import Settings


def settings_for(corpus: Corpus, **chosen: Any) -> Settings:
    """The user's choices, with the rest filled in."""
    tokens = len(corpus.ids)
    fitted: dict[str, Any] = {"threads": usable_cores(), "epochs": 10}
    if tokens < 20_000:
        fitted |= {"subsample": 0.0, "epochs": 200, "dimensions": 16, "window": 2}
    return Settings(**fitted | chosen)
