"""A setting is declared once, as a dataclass field. Forms, commands and checks all read that declaration."""

import reprlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, TypeVar

from wordscope.core.errors import WordscopeError

Found = TypeVar("Found")


@dataclass(frozen=True)
class Option:
    label: str
    help: str
    kind: type
    default: Any = None
    bounds: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    # Whether its value stays on the user's computer, out of saved models and exported tables.
    private: bool = False
    name: str = ""

    @property
    def flag(self) -> str:
        return ("--" if self.name[1:] else "-") + self.name.replace("_", "-")

    def arguments(self, value: Any) -> list[str]:
        """What gives this value on the command line."""
        if self.kind is bool:
            return [self.flag] if value else [f"--no-{self.flag[2:]}"] if self.default else []
        # After a space, a value such as "-ish" would be taken for another flag.
        return [f"{self.flag}={value}"] if str(value).startswith("-") else [self.flag, str(value)]

    def check(self, value: Any) -> None:
        if value is None and self.default is None:
            return
        kinds: Any = (int, float) if self.kind is float else self.kind
        if not isinstance(value, kinds) or (isinstance(value, bool) and self.kind is not bool):
            wanted = {int: "a whole number", float: "a number", bool: "true or false"}.get(self.kind, "text")
            raise WordscopeError(f"{self.label} must be {wanted}, not {reprlib.repr(value)}.")
        if self.choices and value not in self.choices:
            raise WordscopeError(
                f"{self.label} must be one of {', '.join(self.choices)}, not {reprlib.repr(value)}."
            )
        if self.bounds and not self.bounds[0] <= value <= self.bounds[1]:
            low, high = self.bounds
            raise WordscopeError(f"{self.label} must be between {low:,} and {high:,}, not {value}.")


def option(
    default: Any,
    label: str,
    help: str,
    *,
    kind: type | None = None,
    bounds: tuple[float, float] | None = None,
    choices: tuple[str, ...] = (),
    public: bool = False,
) -> Any:
    """Declare a setting. A default of None means "worked out from the text", and needs a `kind`.

    Free text can hold names and paths, so it is private unless it is declared `public`.
    """
    kind = kind or type(default)
    private = not (public or choices or kind in (bool, int, float))
    declared = Option(label, help, kind, default, bounds, choices, private)
    return field(default=default, metadata={"option": declared})


def per_class(work_out: Callable[[type], Found]) -> Callable[[type], Found]:
    """Remember what a class declares, which a quick query would otherwise spend most of its time on."""
    return cache(work_out)


def options_of(settings: Any) -> Mapping[str, Option]:
    """The declarations of a settings class or instance, by field name."""
    return _declarations(settings if isinstance(settings, type) else type(settings))


@per_class
def _declarations(settings_class: type) -> Mapping[str, Option]:
    return {
        each.name: replace(each.metadata["option"], name=each.name)
        for each in fields(settings_class)
        if "option" in each.metadata
    }


def check_options(settings: Any) -> None:
    for name, declared in options_of(settings).items():
        declared.check(getattr(settings, name))


def private_options(settings: Any) -> dict[str, Any]:
    """The private options that are set, with their values."""
    return {
        name: getattr(settings, name)
        for name, declared in options_of(settings).items()
        if declared.private and getattr(settings, name) != declared.default
    }


def as_arguments(settings: Any, defaults: Any) -> Iterator[str]:
    """The command-line arguments that turn `defaults` into `settings`."""
    for name, declared in options_of(settings).items():
        value = getattr(settings, name)
        if value is not None and value != (usual := getattr(defaults, name)):
            yield from replace(declared, default=usual).arguments(value)


def chosen_options(settings_class: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `values` that belong to a settings class and were given."""
    return {name: values[name] for name in options_of(settings_class) if values.get(name) is not None}
