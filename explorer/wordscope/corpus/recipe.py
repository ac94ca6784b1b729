"""How text becomes words. A model keeps its recipe, so that queries are read as its corpus was."""

from dataclasses import dataclass

from wordscope.options import check_options, option


@dataclass(frozen=True)
class Recipe:
    min_count: int | None = option(
        None, "Minimum count", "Words seen fewer times than this are left out.", kind=int, bounds=(1, 10**9)
    )

    def __post_init__(self) -> None:
        check_options(self)
