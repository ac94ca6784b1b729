"""See what word2vec learns from your text. The names here are documented in docs/python.md."""

from importlib import import_module
from typing import Any

import wordscope_kernels
from wordscope.analyses import ANALYSES
from wordscope.core.errors import WordscopeError
from wordscope.io.folders import cache_folder

# The functions that are not analyses, by their module in `api`.
_FUNCTIONS = {
    "files": ("load_corpus", "open_model", "save_model", "convert", "forget", "clear_cached_text"),
    "vectors": ("from_vectors", "from_gensim", "to_gensim", "embed"),
    "papers": ("methods",),
    "maps": ("project",),
}
_MODULE_OF = {name: module for module, names in _FUNCTIONS.items() for name in names}

# A star import leaves out `map`, which would hide Python's own.
__all__ = ["WordscopeError"]
__all__ += sorted({*ANALYSES, *_MODULE_OF} - {"map"})

wordscope_kernels.cache_root = cache_folder("kernels")


def __getattr__(name: str) -> Any:
    """Every command and the window import this package, and none of them should wait for all the rest."""
    if name == "__version__":
        return import_module("importlib.metadata").version("wordscope")
    if name not in _MODULE_OF and name not in ANALYSES:
        raise AttributeError(f"module 'wordscope' has no attribute {name!r}")
    from wordscope.api.calls import checked, function_for

    if name in _MODULE_OF:
        function = checked(getattr(import_module(f"wordscope.api.{_MODULE_OF[name]}"), name))
    else:
        function = function_for(name)
    return globals().setdefault(name, function)


def __dir__() -> list[str]:
    return sorted({*__all__, *ANALYSES, "__version__"})
