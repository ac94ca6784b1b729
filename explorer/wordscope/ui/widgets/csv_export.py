"""Writes a table as CSV, or copies it, on a worker."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from wordscope.core.wording import counted
from wordscope.io.csv_export import Row, clipboard_text, write_csv
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.dialogs import ask_save_path
from wordscope.ui.widgets.saving import save_in_background


def ask_csv_path(parent: QWidget, name: str) -> Path | None:
    return ask_save_path(parent, f"Export {name}", name.lower(), {"CSV table": ".csv"})


def ask_to_export_csv(parent: QWidget, name: str, table: Callable[[], tuple[Row, Iterable[Row]]]) -> None:
    """`table` gives the header and the rows. A worker calls it, so it must use frozen data and no widget."""
    if path := ask_csv_path(parent, name):
        save_in_background(parent, path, lambda: write_csv(path, *table()))


def copy_in_background(
    session: Session, table: Callable[[], tuple[Row | None, Iterable[Row]]], rows: int
) -> None:
    def copied(text: str) -> None:
        QApplication.clipboard().setText(text)
        session.notify(f"Copied {counted(rows, 'row')}.")

    session.jobs.start(lambda: clipboard_text(*table()), finished=copied)
