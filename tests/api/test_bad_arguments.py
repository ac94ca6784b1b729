"""Whatever a function is given, it answers or raises WordscopeError."""

import inspect
from contextlib import suppress

import numpy as np
import pytest

import wordscope
from wordscope.analyses import ANALYSES, request_classes
from wordscope.analyses.binding import options_taken_by

ODD = [
    None,
    -1,
    2.5,
    float("nan"),
    True,
    "",
    "kraken\0",
    b"seaa",
    [],
    [1, 2],
    {"a": 1},
    object(),
    np.ones((2, 2)),
]
WITHOUT_ARGUMENTS = {"__version__", "WordscopeError", "clear_cached_text"}


@pytest.fixture
def usual(model, corpus, tmp_path, monkeypatch):
    """A sound value for each parameter that must be given, by its name."""
    monkeypatch.chdir(tmp_path)
    wordscope.save_model(model, "model.bin")
    models = dict.fromkeys(("model", "source", "target", "vectors"), model)
    words = dict.fromkeys(("word", "first", "second", "expression"), "seaa")
    lists = {"words": "seaa seab lawa", "low": "seaa seab", "high": "lawa lawb", "texts": ["seaa seab"]}
    return (
        models
        | words
        | lists
        | {"corpus": corpus, "path": "model.bin", "alignment": wordscope.align(model, model)}
    )


def sound_call(name, usual):
    special = {
        "compare": {"first": usual["model"], "second": usual["model"]},
        "convert": {"source": "model.bin", "path": "model.txt"},
        "from_vectors": {"words": ["a", "b"], "matrix": np.eye(2)},
        "from_gensim": {"vectors": wordscope.to_gensim(usual["model"])},
        "load_corpus": {"texts": ["a b"]},
        "train": {"epochs": 1, "dimensions": 16, "runs": 1},
        "sweep": {"epochs": 1, "dimensions": 16},
        "sentences": {"corpus": usual["corpus"]},
        "uses": {"corpus": usual["corpus"], "words": "seaa"},
        "differences": {"corpus": usual["corpus"], "by": "file"},
        "documents": {"corpus": usual["corpus"]},
        "passages": {"corpus": usual["corpus"], "like": "seaa seab"},
        "project": {"method": "pca"},
        "map": {"method": "pca"},
    }.get(name, {})
    parameters = inspect.signature(getattr(wordscope, name)).parameters.values()
    needed = [
        each.name
        for each in parameters
        if each.default is each.empty and each.kind == each.POSITIONAL_OR_KEYWORD
    ]
    return {each: usual.get(each) for each in needed} | special


@pytest.mark.parametrize("name", sorted(set(dir(wordscope)) - WITHOUT_ARGUMENTS))
def test_every_parameter_of_every_function(name, usual):
    function, sound = getattr(wordscope, name), sound_call(name, usual)
    parameters = inspect.signature(function).parameters.values()
    names = {each.name for each in parameters if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)}
    if name in ANALYSES:
        names |= set(options_taken_by(request_classes(name)[0]))
    # None means "not given", and a truth value is a fine switch: each would only run the job again.
    for parameter in sorted(names):
        for value in (each for each in ODD if parameter in sound or not (each is None or each is True)):
            with suppress(wordscope.WordscopeError):
                function(**sound | {parameter: value})
    with pytest.raises(wordscope.WordscopeError, match="no_such_option"):
        function(**sound, no_such_option=1)
    with pytest.raises(wordscope.WordscopeError):
        function(*[object()] * 40)
    with pytest.raises(wordscope.WordscopeError):
        function()


def test_a_keyword_of_gensims_is_answered_with_ours():
    with pytest.raises(wordscope.WordscopeError, match=r"'vector_size'\. Use dimensions\.$"):
        wordscope.train("example:toy", vector_size=50)
