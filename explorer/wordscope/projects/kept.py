"""A result in the form in which a project keeps it: by its job's declared inputs and options, and its table.

So any analysis is kept with no code of its own, and one from a newer Wordscope is carried along as it is.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from wordscope.analyses import ANALYSES, request_classes
from wordscope.analyses.command import ModelFile, command_for
from wordscope.analyses.request import Input, Request, inputs_of, overrides_of
from wordscope.analyses.result import Result, with_provenance
from wordscope.analyses.table import Row, Table
from wordscope.core.errors import WordscopeError
from wordscope.core.options import options_of
from wordscope.core.tasks import Task
from wordscope.corpus.corpus import Corpus
from wordscope.projects.manifest import DAMAGE, Bulk
from wordscope.projects.open_items import new_id
from wordscope.projects.sources import Record, is_replaced, load_model, load_text, text_record
from wordscope.projects.word_files import WORD_FILES, list_record, read_list, read_word_file, word_file_record
from wordscope.storage.dataclass_json import checked
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model

Describe = Callable[[Model], Record]


@dataclass(eq=False)
class KeptResult:
    """`record` is all that is stored but the name. `result` is None until it has been opened again."""

    name: str
    record: Record
    result: Result | None = None
    id: str = field(default_factory=new_id)

    @classmethod
    def of(
        cls, result: Result, name: str, describe: Describe, files: Mapping[Model, ModelFile]
    ) -> "KeptResult":
        record = {
            **_request_record(result, describe),
            "made": datetime.now().astimezone().isoformat(timespec="seconds"),
            "columns": list(result.columns),
            "rows": None if result.holds_text else Bulk(result.rows),
            "caveats": list(result.caveats),
            "methods": result.methods,
            "provenance": result.provenance
            | {"command": command_for(result.request, files, shared=True).line},
        }
        return cls(name, record, result)

    @classmethod
    def read(cls, stored: Record) -> "KeptResult":
        """Raises ValueError unless it can at least be listed and exported."""
        kept = cls(checked(str, stored["name"], "name"), stored, id=checked(str, stored["id"], "id"))
        table = kept.table
        checked(tuple[str, ...], [kept.job, *kept.provenance, *kept.provenance.values()], "result")
        if not kept.made or any(len(row) != len(table.columns) for row in table.rows):
            raise ValueError("a table's rows do not match its columns")
        return kept

    @property
    def job(self) -> str:
        return str(self.record["job"])

    @property
    def made(self) -> datetime:
        return datetime.fromisoformat(self.record["made"])

    @property
    def provenance(self) -> dict[str, str]:
        return dict(self.record["provenance"])

    @property
    def lacks_rows(self) -> bool:
        """A table of sentences is not stored, and is found again in the documents."""
        return self.result is None and self.record["rows"] is None

    @property
    def table(self) -> Table:
        stored = self.record["rows"]
        rows = stored.value if stored else self.result.rows if self.result else []
        columns = checked(tuple[str, ...], self.record["columns"], "table")
        caveats = checked(tuple[str, ...], self.record["caveats"], "caveats")
        return Table(
            self.name, columns, rows, caveats, checked(str, self.record.get("methods", ""), "methods")
        )

    def exported(self) -> tuple[Row, Any]:
        return with_provenance(self.table, self.provenance)

    def reopen(self) -> Task[Result]:
        try:
            return self.result or (yield from _restore(self.record))
        except DAMAGE as error:
            raise WordscopeError(f"Its record is damaged ({error}).") from None


def _request_record(result: Result, describe: Describe) -> Record:
    request = result.request
    options = {name: getattr(request, name) for name in options_of(request)}
    for name in overrides_of(type(request)):
        options = dict(getattr(request, name)) | options
    inputs = {
        name: [_input_record(each, describe) for each in values]
        for name, declared in inputs_of(type(request)).items()
        if (values := declared.each(getattr(request, name)))
    }
    return {"job": request.name, "inputs": inputs, "options": options, "parts": dict(result.parts)}


def _input_record(value: Any, describe: Describe) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, WordList):
        return list_record(value)
    if isinstance(value, Model):
        return describe(value)
    if isinstance(value, Corpus):
        return text_record(value)
    if isinstance(value, Result):
        return _request_record(value, describe)
    if isinstance(value, WORD_FILES):
        return word_file_record(value)
    return {"file": value.path and Path(value.path).absolute()}


def _restore(record: Record) -> Task[Result]:
    kind, options = _request_class(record), dict(record["options"])
    values = {name: options.pop(name) for name in options_of(kind) if name in options}
    for name, declared in overrides_of(kind).items():
        names = options_of(declared.settings_class)
        values[name] = {each: options.pop(each) for each in names if each in options}
    if options:
        raise WordscopeError(f"Its option “{next(iter(options))}” needs a newer Wordscope.")
    for name, stored in record["inputs"].items():
        declared_input, found = inputs_of(kind)[name], []
        for each in stored:
            found.append((yield from _input(declared_input, each)))
        values[name] = tuple(found) if declared_input.many else found[0]
    result: Result = yield from kind(**values).restore(record["parts"])
    return result


def _request_class(record: Record) -> type[Request[Any]]:
    for kind in request_classes(record["job"]) if record["job"] in ANALYSES else ():
        if record["inputs"].keys() <= {each.name for each in fields(kind)}:
            return kind
    raise WordscopeError("It was made by a newer Wordscope.")


def _input(declared: Input, stored: Any) -> Task[object]:
    if declared.kind is str:
        return checked(str, stored, declared.name)
    if declared.kind is WordList:
        return read_list(stored)
    if declared.kind is Model:
        if stored["vectors"] is None and is_replaced(stored):
            raise WordscopeError(f"{stored['file'].name} has changed since.")
        return (yield from load_model(stored))
    if declared.kind is Corpus:
        return (yield from load_text(stored, unchanged=True))
    if issubclass(declared.kind, Result):
        return (yield from _restore(stored))
    if issubclass(declared.kind, WORD_FILES):
        return read_word_file(stored)
    if declared.read is None or stored["file"] is None:
        raise WordscopeError(f"Its {declared.label.lower()} was never in a file.")
    return declared.read(stored["file"])
