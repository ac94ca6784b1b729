"""A job's form beside its result, in a window that stays open while other work goes on."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from wordscope.analyses import ANALYSES, request_classes
from wordscope.analyses.pictures import Pictured
from wordscope.analyses.result import Result
from wordscope.corpus.corpus import Corpus
from wordscope.figures.export import Figure
from wordscope.figures.theme import LIGHT
from wordscope.text.word_lists import WordList
from wordscope.training.model import Model
from wordscope.ui.generic.form import RequestForm, run_job
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.pane import ResultPane, get_a_model
from wordscope.ui.results.table import ResultTable
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.documents import choose_documents
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, scrolling
from wordscope.ui.widgets.figure_view import FigureView
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import Text

_FORM_WIDTH = 296
_SIZE = 820, 540


class JobPanel(QDialog):
    def __init__(self, session: Session, name: str, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._kind = session, request_classes(name)[0]
        self.name = name
        self.setWindowTitle(title)
        self.query = Query[Result](session.jobs, self)
        self.form = RequestForm(session, self._kind)
        self.run_button = button("Run", self.run, "primary")
        self.table, self.summary = ResultTable(session, title), Text(role="body", wrap=True)
        self.summary.setContentsMargins(6, 6, 6, 6)
        self.picture = FigureView(title)
        self.form_shown = Segmented("Show the result as", {"picture": "Picture", "table": "Table"})
        self.form_shown.set_value("picture")
        self.form_shown.changed.connect(self._show)
        found = panel(column(self.summary, self.table, self.picture, spacing=0, margins=(10, 4, 10, 4)), "")
        self.pane = ResultPane(session, self.query, found, correct=self._correct, update=self.run)
        self.export = ResultMenu(session, title, self.query, text="Export", figure=self._figure)
        self.header = PanelHeader("Result", self.form_shown, self.export)

        about = Text(ANALYSES[name], "label", wrap=True)
        fields = scrolling(panel(column(about, self.form, STRETCH, spacing=14, margins=16), ""))
        left = panel(column(PanelHeader(title), fields, rule(), row(self.run_button, margins=12), spacing=0))
        left.setFixedWidth(_FORM_WIDTH)
        right = panel(column(self.header, self.pane, spacing=0), "canvas")
        self.setLayout(row(left, rule(vertical=True), right, spacing=0))
        self.resize(*_SIZE)

        self.form.changed.connect(self._follow_form)
        self.form.entered.connect(self.run)
        self.query.answered.connect(self._show)
        session.model_updated.connect(self._follow_form)
        for signal in (session.project_opened, session.texts_closed, self.finished):
            signal.connect(self._clear)
        self._follow_form()
        self._show()
        self._focus_missing()

    def run(self) -> None:
        self._follow_form()
        if not self._focus_missing():
            self.query.run(partial(run_job, self._kind, self.form.values))

    def show_result(self, result: Result) -> None:
        self.form.show_request(result.request)
        self.query.show(result, self._choice)

    @property
    def _choice(self) -> dict[str, Any]:
        """A model that is saved or renamed becomes another object, with the same vectors."""
        values = self.form.values.items()
        return {name: value.embedding if isinstance(value, Model) else value for name, value in values}

    def _figure(self) -> Figure | None:
        result = self.query.answer
        if not isinstance(result, Pictured):
            return None
        return result.figure(LIGHT)

    def _clear(self) -> None:
        self.query.clear()
        self._follow_form()

    def _focus_missing(self) -> bool:
        if field := next(self.form.missing, None):
            field.setFocus()
        return field is not None

    def _follow_form(self) -> None:
        self.query.expect(self._choice)
        missing = [field.declared for field in self.form.missing]
        if any(each.kind is Model for each in missing):
            self.pane.invite("No model yet", "This works on a model.", get_a_model(self._session))
        elif any(each.kind is Corpus for each in missing):
            step = "Open documents…", partial(choose_documents, self._session, self)
            self.pane.invite("No text is open", "This works on a corpus.", step)
        elif missing:
            self.pane.invite(
                "No result yet", f"Fill in {' and '.join(f'“{each.label}”' for each in missing)}."
            )
        else:
            self.pane.invite("No result yet", "", ("Run", self.run))

    def _correct(self, typed: str, word: str) -> None:
        for field in self.form.inputs.values():
            if field.declared.kind in (str, WordList) and field.value is not None:
                given = tuple(_corrected(each, typed, word) for each in field.declared.each(field.value))
                field.set_value(given if field.declared.many else given[0])
        self.run()

    def _show(self) -> None:
        result = self.query.answer
        self.header.title.setText(result.title if result else "Result")
        self.summary.show_text(result.summary if result else "")
        self.table.show_result(result)
        pictured = result if isinstance(result, Pictured) else None
        drawn = pictured is not None and self.form_shown.value == "picture"
        self.picture.show_figure(pictured.figure if pictured else None)
        self.form_shown.setVisible(pictured is not None)
        self.picture.setVisible(drawn)
        self.table.setVisible(not drawn)
        self.export.setEnabled(result is not None)
        if result and not len(result.rows):
            self.pane.explain("Nothing to list", " ".join([result.summary, *result.caveats]).strip())


def _corrected(given: str | WordList, typed: str, word: str) -> str | WordList:
    if isinstance(given, str):
        return word if given == typed else given
    return WordList.of(word if entry == typed else entry for entry in given.entries)
