"""The controls that part a text into periods or groups."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from wordscope.core.options import options_of
from wordscope.corpus.columns import Column, Kind
from wordscope.corpus.corpus import Corpus
from wordscope.study.grouping import Grouping
from wordscope.ui.runtime.actions import Step
from wordscope.ui.study.subject import Subject
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column, panel, row
from wordscope.ui.widgets.fold import Fold
from wordscope.ui.widgets.form import OptionsForm
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.text import Text, set_tip

_AUTOMATIC = "Automatic"
_NUMBER = re.compile(r"\d*\.?\d+(?:e[-+]?\d+)?")
_YEARS, _MONTHS = (1, 2, 5, 10, 20, 25, 50, 100), (1, 3, 6)
# A column of text with more values than this is not chosen unasked.
_MOST_GROUPS_UNASKED = 50


class GroupingForm(QWidget):
    """`more` holds the rarely needed options, for the page to place. `changed` tells of the user's edits."""

    changed = Signal()

    def __init__(self, subject: Subject, job: type, options: Sequence[str]) -> None:
        super().__init__()
        self._subject = subject
        self._corpus: Corpus | None = None
        # What the user chose, which outlasts a text that lacks it. None leaves the column to the text.
        self._by: str | None = None
        self._unit = ""
        self._period: tuple[float | None, bool] = None, False
        self._settled: float | None = None
        self.by, self.every, self.unit = narrow_box("By"), narrow_box("Period"), narrow_box("Unit")
        self.every.setEditable(True)
        self.every.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.every.setCompleter(None)  # type: ignore[arg-type]
        set_tip(self.every, "Choose the length of a period, or type any.")
        self.options = OptionsForm(job, options)
        self.add_metadata = button("Add metadata…", subject.attach_metadata, "link")
        advice = "To go by year or author, add a spreadsheet with a row for each document and its file name."
        no_columns = Text(advice, "hint", wrap=True)
        self._bare = panel(column(no_columns, self.add_metadata, spacing=2), "")
        boxes = row(self.by, self.every, spacing=6)
        self.by.setMinimumWidth(80)
        self.every.setFixedWidth(144)
        self.setLayout(column(Text("By", "label"), boxes, self._bare, spacing=4))
        about_unit = Text(options_of(job)["unit"].help, "hint", wrap=True)
        unit = column(row(Text("Unit", "label"), self.unit), about_unit, spacing=2)
        self.more = Fold("More options", panel(column(unit, self.options, spacing=12), ""))

        self.by.activated.connect(lambda: self._choose(self.by.currentData()))
        self.unit.activated.connect(self._choose_unit)
        self.every.activated.connect(self._read_period)
        if field := self.every.lineEdit():
            field.editingFinished.connect(self._read_period)
        self.options.changed.connect(self.changed)
        subject.changed.connect(self._follow_text)
        self._offer()

    @property
    def has_columns(self) -> bool:
        return self.by.count() > 1

    def values(self) -> dict[str, Any]:
        """The arguments of a request."""
        chosen, (every, months) = self._column, self._period
        if chosen is None or chosen.kind is Kind.TEXT or (months and chosen.kind is not Kind.DATE):
            every, months = None, False
        by, unit = self.by.currentData() or None, self.unit.currentData() or None
        return {"by": by, "every": every, "months": months, "unit": unit, **self.options.chosen()}

    def state(self) -> dict[str, Any]:
        every, months = self._period
        return {"by": self._by, "every": every, "months": months, "unit": self._unit, **self.options.chosen()}

    def restore(self, state: dict[str, Any]) -> None:
        self._by, self._unit = state.get("by"), state.get("unit") or ""
        self._period = float(state["every"]) if state.get("every") else None, bool(state.get("months"))
        self.options.set_chosen(state)
        self._offer()

    def show_request(self, request: Any) -> None:
        names = "every", "months", "unit", *self.options.fields
        asked = {name: getattr(request, name) for name in names if hasattr(request, name)}
        self.restore(self.state() | asked | {"by": request.by or ""})

    def show_grouping(self, grouping: Grouping) -> None:
        """Show the length of period that the job chose."""
        self._settled = grouping.every
        self._show_period()

    def remedy(self) -> Step | None:
        """A way to larger groups, if there is one."""
        if self._column is None:
            return None
        if self.values()["every"]:
            return "Choose the periods for me", partial(self._choose, self.by.currentData())
        return "Take the text as a whole", partial(self._choose, "")

    @property
    def _column(self) -> Column | None:
        name = self.by.currentData()
        return self._corpus.documents.columns[name] if self._corpus and name else None

    def _follow_text(self) -> None:
        if self._subject.corpus is not self._corpus:
            self._offer()

    def _offer(self) -> None:
        self._corpus = corpus = self._subject.corpus
        columns = corpus.documents.columns if corpus else {}
        names = (
            [name for name in corpus.documents.dividing_columns if len(columns[name].values) > 2]
            if corpus
            else []
        )
        likely = (
            name
            for name in names[:1]
            if name != "file" and (columns[name].is_time or len(columns[name].values) <= _MOST_GROUPS_UNASKED)
        )
        by = self._by if self._by in ("", *names) else next(likely, "")
        for box, none, chosen in ((self.by, "Nothing", by), (self.unit, "Document", self._unit)):
            box.clear()
            box.addItem(none, "")
            for name in names:
                box.addItem(name, name)
            box.setCurrentIndex(max(box.findData(chosen), 0))
            box.setEnabled(bool(names))
        self._bare.setVisible(corpus is not None and set(names) <= {"file"})
        self._offer_periods()

    def _offer_periods(self) -> None:
        chosen, self._settled = self._column, None
        self.every.setVisible(chosen is not None and chosen.kind is not Kind.TEXT)
        self.every.clear()
        self.every.addItem(_AUTOMATIC)
        if chosen and chosen.kind is Kind.DATE:
            self.every.addItems([self._wording(length, True) for length in _MONTHS])
        self.every.addItems([self._wording(length, False) for length in _YEARS])
        self._show_period()

    def _show_period(self) -> None:
        values = self.values()
        self.every.setEditText(self._wording(values["every"], values["months"]) if values["every"] else "")
        if field := self.every.lineEdit():
            field.setPlaceholderText(self._wording(self._settled, False) if self._settled else _AUTOMATIC)
            field.setCursorPosition(0)

    def _wording(self, length: float, months: bool) -> str:
        if not (self._column and self._column.is_time):
            return f"every {length:.12g}"
        unit = "month" if months else "year"
        return f"every {unit}" if length == 1 else f"every {length:.12g} {unit}s"

    def _read_period(self) -> None:
        typed = self.every.currentText().lower().replace(",", "")
        number = _NUMBER.search(typed)
        times = 100 if "centur" in typed else 10 if "decade" in typed else 1
        named = times > 1 or "month" in typed or "year" in typed
        length = times * float(number[0]) if number else times * named
        period = (length, "month" in typed) if length else (None, False)
        is_new, self._period = period != self._period, period
        self._show_period()
        if is_new:
            self.changed.emit()

    def _choose(self, name: str) -> None:
        self._by, self._period = name, (None, False)
        self.by.setCurrentIndex(self.by.findData(name))
        self._offer_periods()
        self.changed.emit()

    def _choose_unit(self) -> None:
        self._unit = self.unit.currentData()
        self.changed.emit()
