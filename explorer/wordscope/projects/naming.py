"""Default names that tell things apart."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from wordscope.core.options import Option, options_of
from wordscope.projects.open_items import OpenModel
from wordscope.training.model import Model

# They change how a run goes, and not what it is a run of.
_INCIDENTAL = ("seed", "threads", "encoding", "where")
_MOST_DIFFERENCES = 2


def unused_name(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def tell_apart(models: Sequence[OpenModel]) -> None:
    """Give each model its `detail`: its filter, the options in which its namesakes differ, and its note."""
    for name in {each.model.name for each in models}:
        namesakes = [each for each in models if each.model.name == name]
        options = [_options(each.model) for each in namesakes]
        telling = _telling([each for each in options if each])
        taken: list[str] = []
        for each, own in zip(namesakes, options, strict=True):
            recipe = each.model.vocabulary.recipe
            # A filter is private, so it stays out of the title of a model that was given a name or a file.
            where = recipe.where if recipe and each.note and recipe.where not in name else ""
            parts = [where, *(own[option] for option in telling if option in own), each.note]
            detail = ", ".join(filter(None, parts)) or _file_type(each, namesakes)
            taken.append(detail)
            number = f"no. {taken.count(detail)}" if taken.count(detail) > 1 else ""
            each.detail = ", ".join(filter(None, (detail, number)))


def _file_type(model: OpenModel, namesakes: Sequence[OpenModel]) -> str:
    """Imported vectors are named after their file, which often comes in several formats."""
    types = {each: each.opened_from[0].suffix for each in namesakes if each.opened_from}
    return types.get(model, "") if len(set(types.values())) > 1 else ""


def _telling(options: list[dict[str, str]]) -> list[str]:
    """The fewest options that part these models: many defaults follow from one choice, such as the method."""
    chosen: list[str] = []
    kinds = 1
    for name in options[0] if options else ():
        parted = len({tuple(each.get(option) for option in (*chosen, name)) for each in options})
        if parted > kinds and len(chosen) < _MOST_DIFFERENCES:
            chosen, kinds = [*chosen, name], parted
    return chosen


def _options(model: Model) -> dict[str, str]:
    if model.run is None:
        return {}
    declared = [
        (option, getattr(settings, name))
        for settings in filter(None, (model.run.settings, model.vocabulary.recipe))
        for name, option in options_of(settings).items()
        if name not in _INCIDENTAL
    ]
    # Choices come first, because the defaults of the numbers follow from them.
    declared.sort(key=lambda each: each[0].kind in (int, float))
    phrases = {option.name: _phrase(option, value) for option, value in declared}
    # A head start comes before all, since it changes the defaults of both.
    return {"head_start": "head start" if model.head_start else "", **phrases}


def _phrase(option: Option, value: Any) -> str:
    label = option.label.lower()
    if option.kind is bool or option.private:
        return label if value else ""
    if option.name in ("architecture", "objective"):
        return str(value).replace("cbow", "CBOW")
    return "" if value is None else f"{label} {value:g}" if isinstance(value, float) else f"{label} {value}"
