"""Writes the induced dictionary and the aligned vectors, which can take a minute for large models."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordscope.analyses.align import Aligned
from wordscope.comparison.alignment import Alignment, InducedPair
from wordscope.core.tasks import Task
from wordscope.io.csv_export import with_notes, write_csv
from wordscope.storage.model_writer import EXPORT_FORMATS, MODEL_SUFFIX, check_output, save_model
from wordscope.ui.results.notes import notes_of
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.csv_export import ask_csv_path
from wordscope.ui.widgets.dialogs import ask_save_path
from wordscope.ui.widgets.saving import save_in_background


def export_dictionary(parent: QWidget, aligned: Aligned | None) -> None:
    if aligned and (path := ask_csv_path(parent, "Dictionary")):
        save_in_background(parent, path, partial(_write_dictionary, aligned, path))


def export_vectors(session: Session, parent: QWidget, aligned: Aligned | None) -> None:
    if aligned is None:
        return
    alignment, formats = aligned.alignment, {"Wordscope model": MODEL_SUFFIX, **EXPORT_FORMATS}
    if path := ask_save_path(
        parent, "Export the aligned source", f"{alignment.source.public_name} aligned", formats
    ):
        inputs = [opened.path for opened in session.models if opened.path]
        save_in_background(parent, path, partial(_write_vectors, alignment, path, inputs))


def _write_dictionary(aligned: Aligned, path: Path) -> Task[None]:
    pairs = yield from aligned.alignment.induced_dictionary()
    write_csv(path, *with_notes(InducedPair._fields, pairs, notes_of(aligned)))


def _write_vectors(alignment: Alignment, path: Path, inputs: list[Path]) -> Task[tuple[str, ...]]:
    check_output(path, inputs)
    return (yield from save_model((yield from alignment.aligned_source()), path))
