"""The open models side by side: their scores and coverage, then their settings."""

from collections.abc import Sequence

from wordscope.options import options_of
from wordscope.training.model import Model
from wordscope.training.settings import Settings
from wordscope.ui.scores.score_table import shown_score, telling_cell
from wordscope.ui.state import Entry, Session
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.wording import duration
from wordscope.vectors.scores import Score

_SETTINGS = options_of(Settings)
_TEXT_WIDTHS = {"architecture": 88, "objective": 140}


class ModelsTable(Table):
    """A click makes a model the current one."""

    def __init__(self, session: Session) -> None:
        super().__init__("Open models", ())
        self._session = session
        self._entries: Sequence[Entry] = ()
        self._set_names: list[str] | None = None
        self.row_chosen.connect(self._choose_model)

    def show_models(self, scores: dict[Entry, list[Score]]) -> None:
        """A model that is still to be scored has an empty list."""
        names = [score.name for score in max(scores.values(), key=len, default=[])]
        if names != self._set_names:
            self._set_names = names
            self.set_columns(self._columns(names))
        self._entries = list(scores)
        self.set_rows(
            [
                (entry.title, *_score_cells(each, names), *_setting_cells(entry.model))
                for entry, each in scores.items()
            ]
        )
        current = self._session.current
        self.mark_row(self._entries.index(current) if current in scores else None)

    def _columns(self, set_names: list[str]) -> list[Column]:
        columns = [Column("Model", width=176)]
        for name in set_names:
            columns.append(Column(name, shown_score, numeric=True, width=_width(name)))
            columns.append(Column("Coverage", "{:.0%}".format, numeric=True, width=68, role="hint"))
        columns.append(Column("Words", "{:,}".format, numeric=True, width=76))
        for name, declared in _SETTINGS.items():
            if name in _TEXT_WIDTHS:
                columns.append(Column(declared.label, width=_TEXT_WIDTHS[name], indent=6))
            else:
                columns.append(Column(declared.label, numeric=True, width=_width(declared.label)))
        columns.append(Column("Tokens", "{:,}".format, numeric=True, width=92))
        columns.append(Column("Training time", duration, numeric=True, width=92))
        return columns

    def _choose_model(self, row: int) -> None:
        self._session.set_current(self._entries[row])


def _width(title: str) -> int:
    return min(160, 18 + 6 * max(len(title), 6))


def _score_cells(scores: list[Score], names: list[str]) -> list[float | None]:
    cells = {score.name: (telling_cell(score), score.coverage) for score in scores}
    return [cell for name in names for cell in cells.get(name, (None, None))]


def _setting_cells(model: Model) -> list[object]:
    """A file made elsewhere tells only its size."""
    run = model.run
    values: dict[str, object] = {"dimensions": model.embedding.dimensions}
    if run is not None:
        values = {name: getattr(run.settings, name) for name in _SETTINGS if name not in run.settings.unused}
        values["fixed_window"] = "yes" if run.settings.fixed_window else "no"
        if not run.finished:
            values["epochs"] = round(run.epochs_done, 1)
    history = (run.tokens_read, run.train_seconds) if run else (None, None)
    return [len(model.embedding), *map(values.get, _SETTINGS), *history]
