"""The open models side by side: their scores and coverage, then their settings."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent

from wordscope.core.options import options_of
from wordscope.core.wording import duration
from wordscope.figures.fonts import REGULAR, SEMIBOLD, font
from wordscope.projects.open_items import OpenModel
from wordscope.training.model import Model
from wordscope.training.settings import Settings
from wordscope.ui.runtime.session import Session
from wordscope.ui.scores.score_table import margin_cell, margin_column, shown_score, telling_cell
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.vectors.scores import Score

_SETTINGS = options_of(Settings)
_COUNT = "{:,}".format
# The title of each column, and how its cells are written.
_FACTS: dict[str, tuple[str, Callable[[Any], str]]] = {
    **{name: (declared.label, str) for name, declared in _SETTINGS.items()},
    "words": ("Words", _COUNT),
    "tokens": ("Tokens", _COUNT),
    "seconds": ("Training time", duration),
}
_LEAST_WIDTHS = {"objective": 136, "words": 72, "tokens": 92}
_NARROWEST, _SHORTEST_NAME, _WIDEST_NAME = 48, 88, 168
# A score, its margin and its coverage, for each of the three standard sets.
_SCORE_COLUMNS = 9


class ModelsTable(Table):
    """The settings that differ between models come first. A click makes a model the current one."""

    def __init__(self, session: Session) -> None:
        super().__init__("Open models", ())
        self._session = session
        self._models: Sequence[OpenModel] = ()
        self._layout: list[str] = []
        self.row_chosen.connect(self._choose_model)

    def show_models(self, scores: dict[OpenModel, list[Score]]) -> None:
        """A model that is still to be scored has an empty list."""
        sets = [score.name for score in max(scores.values(), key=len, default=[])]
        facts = {opened: _facts(opened.model) for opened in scores}
        order = sorted(_FACTS, key=lambda name: len({each.get(name) for each in facts.values()} - {None}) < 2)
        if sets + order != self._layout:
            self._layout = sets + order
            self.set_columns(self._columns(sets, order))
        self._models = list(scores)
        self._fit_names()
        self.set_rows(
            [(each.title, *_score_cells(scores[each], sets), *map(facts[each].get, order)) for each in scores]
        )
        current = self._session.current
        row = self._models.index(current) if current and current in scores else None
        if row is not None and row != self.marked_row:
            # A row that has just been added is not yet within reach of the scroll bar.
            self.updateGeometries()
            self.scrollTo(self.index_of(row))
        self.mark_row(row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_names()

    def _fit_names(self) -> None:
        """On a laptop's screen the names give way, so that no standard score is parted from its coverage."""
        names = (QFontMetrics(font(13, SEMIBOLD)).horizontalAdvance(each.title) + 16 for each in self._models)
        spare = self.viewport().width() - sum(each.width for each in self.columns[1 : 1 + _SCORE_COLUMNS])
        self.setColumnWidth(0, min(max([_NARROWEST, *names]), max(spare, _SHORTEST_NAME), _WIDEST_NAME))

    def _columns(self, sets: list[str], facts: list[str]) -> list[Column]:
        columns = [Column("Model", width=_WIDEST_NAME, decorate=self._paint_name)]
        for name in sets:
            columns.append(self._column(name, shown_score))
            columns.append(margin_column())
            columns.append(self._column("Covers", "{:.0%}".format, "hint"))
        return columns + [
            self._column(*_FACTS[name], least=_LEAST_WIDTHS.get(name, _NARROWEST)) for name in facts
        ]

    def _column(
        self, title: str, shown: Callable[[Any], str], role: str = "text", least: int = _NARROWEST
    ) -> Column:
        width = min(160, self.horizontalHeader().fontMetrics().horizontalAdvance(title) + 10)
        return Column(title, shown, numeric=True, width=max(width, least), role=role)

    def _paint_name(self, painter: QPainter, room: QRectF, row: int) -> QRectF:
        """A long name loses its middle: models of one corpus differ only in the number at the end."""
        painter.setFont(font(13, SEMIBOLD if row == self.marked_row else REGULAR))
        painter.setPen(QColor(current_theme().text))
        name = painter.fontMetrics().elidedText(
            self.rows[row][0], Qt.TextElideMode.ElideMiddle, int(room.width())
        )
        painter.drawText(room, self.columns[0].alignment, name)
        return QRectF()

    def _choose_model(self, row: int) -> None:
        self._session.set_current(self._models[row])


def _score_cells(scores: list[Score], names: list[str]) -> list[float | None]:
    cells = {
        each.name: (shown := telling_cell(each), margin_cell(each, shown), each.coverage) for each in scores
    }
    return [cell for name in names for cell in cells.get(name, (None, None, None))]


def _facts(model: Model) -> dict[str, object]:
    """By the names of `_FACTS`. A file made elsewhere tells only its size."""
    run = model.run
    settings: dict[str, object] = {"dimensions": model.embedding.dimensions}
    facts: dict[str, object] = {"words": len(model.embedding)}
    if run is not None:
        settings = {
            name: getattr(run.settings, name) for name in _SETTINGS if name not in run.settings.unused
        }
        settings |= {name: "yes" if on else "no" for name, on in settings.items() if isinstance(on, bool)}
        if not run.finished:
            settings |= {"epochs": round(run.epochs_done, 1), "runs": model.runs}
        facts |= {"tokens": run.tokens_read, "seconds": run.train_seconds}
    return facts | settings
