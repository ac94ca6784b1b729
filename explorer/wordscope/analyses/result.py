"""What a job found. From its table come the printed lines, the CSV, the DataFrame and the window's view."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from wordscope.analyses.command import ModelFile, command_for
from wordscope.analyses.methods.paragraph import methods_of
from wordscope.analyses.provenance import describe_query, origin_lines, provenance_of
from wordscope.analyses.request import Request
from wordscope.analyses.table import Listing, Row, Table
from wordscope.corpus.corpus import Corpus
from wordscope.training.model import Model

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A subclass gives `title`, `columns` and `rows`.

    `request` leaves nothing open: whatever the job worked out is filled in, so running it repeats the result.
    """

    # Whether its table quotes the user's documents, and so stays out of a project's file.
    holds_text: ClassVar[bool] = False

    request: Request[Any]
    # What a reader must know to judge it. They go wherever the result goes.
    notices: tuple[str, ...] = field(default=(), kw_only=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}>"

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def columns(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    @property
    def summary(self) -> str:
        """A sentence on what was done or found. A command prints it after the caveats."""
        return ""

    @property
    def printed(self) -> Iterable[Row]:
        """The lines that its command prints."""
        return self.rows

    @property
    def returned(self) -> Any:
        """What its Python function returns."""
        return Listing(map(tuple, self.printed), self.table)

    @property
    def records(self) -> Iterable[dict[str, Any]]:
        """The objects that its command prints with --json, one a line."""
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    @property
    def caveats(self) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys([*self.notices, *(note for model in self.models for note in model.caveats)])
        )

    @property
    def models(self) -> tuple[Model, ...]:
        return tuple(self.request.inputs(Model))

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        return tuple(self.request.inputs(Corpus))

    @property
    def sources(self) -> tuple[Model | Corpus, ...]:
        return *self.models, *self.corpora

    @property
    def parts(self) -> Mapping[str, Any]:
        """What was costly to work out, for a project to store: arrays, models and JSON, but no text."""
        return {}

    @cached_property
    def table(self) -> Table:
        return Table(self.title, self.columns, self.rows, self.caveats, self.methods)

    @cached_property
    def provenance(self) -> dict[str, str]:
        """What it is a result of. It names no file."""
        return provenance_of(self.models, self.corpora)

    @property
    def notes(self) -> tuple[str, ...]:
        """What must go with any figure or table that is taken from it."""
        about = self.provenance | {"query": describe_query(self.request)}
        return *self.caveats, *(f"{line}." for line in origin_lines(about))

    @cached_property
    def methods(self) -> str:
        """A paragraph for a paper, and below it the works that it cites."""
        return methods_of(self)

    def exported(
        self, files: Mapping[Model, ModelFile], provenance: dict[str, str] | None = None
    ) -> tuple[Row, Iterator[Row]]:
        """The header and lines of its CSV, with the command that repeats it."""
        command = command_for(self.request, files, shared=True).line
        return with_provenance(self.table, (provenance or self.provenance) | {"command": command})

    def to_frame(self) -> "pd.DataFrame":
        return self.table.to_frame()

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


def with_provenance(table: Table, provenance: dict[str, str]) -> tuple[Row, Iterator[Row]]:
    """The header and lines of a CSV. Its origin fills further cells of the first line: it stays a table."""
    about = provenance | ({"notes": " ".join(table.caveats)} if table.caveats else {})
    blank = [""] * len(about)
    lines = ([*row, *(blank if place else about.values())] for place, row in enumerate(table.rows))
    return [*table.columns, *about], lines
