"""The one export menu, for the result of any analysis."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QApplication

from wordscope.analyses.command import command_for
from wordscope.analyses.methods.paragraph import methods_of
from wordscope.analyses.provenance import origin_lines
from wordscope.analyses.result import Result, with_provenance
from wordscope.figures.export import Figure
from wordscope.io.csv_export import Row
from wordscope.projects.sharing import with_names
from wordscope.ui.results.notes import notes_of, result_in
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.csv_export import ask_to_export_csv, copy_in_background
from wordscope.ui.widgets.export import EXPORT_FIGURE, ExportButton
from wordscope.ui.widgets.export_dialog import ExportDialog, ask_to_export_figure
from wordscope.ui.widgets.public_names import names_given_since


class ResultMenu(ExportButton):
    """`source` is a query, or gives the result in view. `figure` and `extra` add a panel's own exports."""

    def __init__(
        self,
        session: Session,
        name: str,
        source: Query[Any] | Callable[[], Result | None],
        *,
        text: str = "",
        figure: Callable[[], Figure | None] | None = None,
        extra: Sequence[Step] = (),
    ) -> None:
        super().__init__(name, text)
        self._session, self._name, self._source, self._figure = session, name, source, figure
        menu = self.choices
        self._pictures = [menu.addAction(EXPORT_FIGURE, self.export)] if figure else []
        menu.addAction("Export as CSV…", self.export_csv)
        for label, export in extra:
            menu.addAction(label, export)
        menu.addSeparator()
        menu.addAction("Copy the table", self.copy_table)
        command = menu.addAction("Copy the command", self.copy_command)
        methods = menu.addAction("Copy methods", self.copy_methods)
        menu.addSeparator()
        # These repeat the request, which only a job with a name can do.
        self._repeating = command, methods, menu.addAction("Keep in the project", self.keep)
        menu.addAction("About this result", self.tell_origin)
        menu.aboutToShow.connect(self._offer)

    @property
    def result(self) -> Result | None:
        return result_in(self._source.answer) if isinstance(self._source, Query) else self._source()

    def export(self) -> ExportDialog | None:
        if self._figure is None or (figure := self._figure()) is None:
            return None
        result = self.result
        sources = result.sources if result else ()
        return ask_to_export_figure(self, self._name, figure, notes_of(result), sources)

    def export_csv(self) -> None:
        if result := self.result:
            ask_to_export_csv(self, result.title, self._whole_table(result))

    def copy_table(self) -> None:
        if result := self.result:
            copy_in_background(self._session, self._whole_table(result), len(result.rows))

    def copy_command(self) -> None:
        copy_command(self._session, self.result)

    def copy_methods(self) -> None:
        if result := self.result:
            copy_methods(self._session, methods_of(result, names_given_since(self._session, result.sources)))

    def tell_origin(self) -> None:
        if result := self.result:
            origin = origin_lines(self._provenance(result))
            text = "\n".join(filter(None, [result.title, result.summary, *origin, *result.caveats]))
            self._session.notify(text, button=("Copy", partial(QApplication.clipboard().setText, text)))

    def keep(self) -> None:
        if result := self.result:
            show = "Show", partial(self._session.actions.run, "results.show")
            self._session.notify(f"Kept “{self._session.keep(result).name}” in the project.", button=show)

    def _provenance(self, result: Result) -> dict[str, str]:
        names = names_given_since(self._session, result.sources)
        return {kind: with_names(text, names) for kind, text in result.provenance.items()}

    def _whole_table(self, result: Result) -> Callable[[], tuple[Row, Iterable[Row]]]:
        provenance = self._provenance(result)
        if result.request.name:
            return partial(result.exported, self._session.model_files, provenance)
        return lambda: with_provenance(result.table, provenance)

    def _offer(self) -> None:
        has_picture = self._figure is not None and self._figure() is not None
        for action in self.choices.actions():
            action.setEnabled(has_picture if action in self._pictures else self.result is not None)
        for action in self._repeating:
            action.setVisible(self.result is None or bool(self.result.request.name))


def copy_command(session: Session, result: Result | None) -> None:
    if result is not None:
        command = command_for(result.request, session.model_files)
        QApplication.clipboard().setText(command.line)
        unsaved = " and ".join(f"“{name}”" for name in command.to_save)
        first = f" Save {unsaved} before you run it." if unsaved else ""
        session.notify(f"Copied the command that repeats this result.{first}")


def copy_methods(session: Session, methods: str) -> None:
    QApplication.clipboard().setText(methods)
    session.notify("Copied a paragraph on the methods, with its references.")


def offer_methods(session: Session, button: ExportButton, query: Query[Any]) -> None:
    """For a map or table that shows only a part of a query's result, and so has a menu of its own."""

    def copy() -> None:
        if query.answer is not None:
            copy_methods(session, methods_of(query.answer, names_given_since(session, query.answer.sources)))

    action = button.choices.addAction("Copy methods", copy)
    button.choices.aboutToShow.connect(lambda: action.setEnabled(query.answer is not None))
