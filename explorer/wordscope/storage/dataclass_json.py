"""Dataclasses as JSON, checked against their annotations on the way back."""

import math
from dataclasses import MISSING, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from wordscope.core.errors import WordscopeError

Record = TypeVar("Record")


def check_version(stored: dict[str, Any], newest: int, file_name: str) -> None:
    version = stored.get("version")
    if type(version) is not int or version < 1:
        raise ValueError("it has no format version")
    if version > newest:
        raise WordscopeError(
            f"{file_name} was saved by a newer Wordscope, in format version {version}. This one reads up to "
            f"version {newest}: update Wordscope to open it."
        )


def to_json(value: Any) -> Any:
    """Arrays are left out, to be stored beside the JSON."""
    if is_dataclass(value):
        values = {each.name: getattr(value, each.name) for each in fields(value)}
        return {name: to_json(each) for name, each in values.items() if not isinstance(each, np.ndarray)}
    if isinstance(value, tuple):
        return [to_json(each) for each in value]
    return value.item() if isinstance(value, np.generic) else value


def from_json(kind: type[Record], stored: Any, **given: Any) -> Record:
    """Raises ValueError, naming the field. A missing field takes its default; an unknown one is ignored."""
    if not isinstance(stored, dict):
        raise ValueError(f"its {kind.__name__.lower()} is missing")
    hints = get_type_hints(kind)
    for each in fields(kind):  # type: ignore[arg-type]
        if each.name not in given and (each.name in stored or each.default is MISSING):
            given[each.name] = checked(hints[each.name], stored.get(each.name), each.name)
    return kind(**given)


def checked(hint: Any, value: Any, name: str) -> Any:
    if get_origin(hint) is UnionType:
        return (
            None if value is None and NoneType in get_args(hint) else checked(get_args(hint)[0], value, name)
        )
    if isinstance(hint, type) and is_dataclass(hint):
        return from_json(hint, value)
    if get_origin(hint) is tuple and isinstance(value, list):
        return tuple(checked(get_args(hint)[0], each, name) for each in value)
    if type(value) is int and hint in (int, float) and abs(value) < 2**62:
        return hint(value)
    if type(value) is hint and hint is not int and not (hint is float and math.isinf(value)):
        # A lone surrogate, which JSON can spell, could be neither shown nor saved.
        return value.encode(errors="replace").decode() if hint is str else value
    raise ValueError(f"its {name} is missing or wrong")
