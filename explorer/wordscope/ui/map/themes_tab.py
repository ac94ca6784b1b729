"""The themes of the current model with their members, to go to, rename or keep as word lists."""

from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from wordscope.analyses.themes import FindThemes, ThemeList, write_renaming
from wordscope.core.tasks import Task
from wordscope.text.word_lists import WordList
from wordscope.ui.map.choices import MapChoices
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane, get_a_model
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column, panel, row
from wordscope.ui.widgets.dialogs import ask_name
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text
from wordscope.vectors.themes.themes import BROAD, MIDDLE, TIGHT, Renaming


class _Listed(NamedTuple):
    name: str
    # The word that carries a new name.
    head: str
    words: tuple[str, ...]
    rows: tuple[int, ...]


class _Answer(NamedTuple):
    result: ThemeList
    levels: dict[str, list[_Listed]]


class ThemesTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._choices = session, MapChoices.of(session)
        self.query = Query[_Answer](session.jobs, self, live=True)
        self._listed: list[_Listed] = []
        self.level = Segmented("Level", {level: level.capitalize() for level in (BROAD, MIDDLE, TIGHT)})
        self.level.set_value(TIGHT)
        self.search = QLineEdit()
        self.search.setAccessibleName("Find a word among the themes")
        self.search.setPlaceholderText("Find a word")
        self.search.setClearButtonEnabled(True)
        self.search.setFixedWidth(120)
        self.rename, self.keep = (
            button("Rename", self._rename, "link"),
            button("Keep as a list", self._keep, "link"),
        )
        self.summary = Text(role="hint")
        self.table = Table(
            "Themes",
            [
                Column("Theme", width=220),
                Column("Words", "{:,}".format, numeric=True, width=60),
                Column("Members, the most typical first", role="secondary"),
            ],
        )
        self.export = ResultMenu(session, "Themes", self.query)
        self.tools = panel(row(self.level, self.search, self.export, spacing=8), role="")
        foot = row(self.summary, self.rename, self.keep, spacing=12, margins=(8, 0, 8, 2), grows=self.summary)
        self.pane = ResultPane(
            session,
            self.query,
            panel(column(self.table, foot, spacing=0, margins=(8, 0, 8, 0))),
            origin=False,
        )
        self.setLayout(column(self.pane))

        follow(self, self._refresh, session.vectors_changed, session.models_changed, self._choices.changed)
        follow(self, self._mark_selection, session.selection.changed)
        for signal in (self.query.answered, self.level.changed, self.search.textChanged):
            signal.connect(self._fill)
        self.table.row_chosen.connect(self._go_to)
        session.models_changed.connect(self._forget_closed_model)
        session.keep_view("themes", lambda: {"level": self.level.value}, self._restore)

    def _refresh(self) -> None:
        session, opened = self._session, self._session.current
        if opened is None:
            self.pane.invite("No themes yet", "Train a model, or open one.", get_a_model(session))
            self.query.clear()
        elif opened.training:
            self.pane.invite("The themes are still forming", "They are listed when the training ends.")
            self.query.clear()
        else:
            renamings = tuple(map(write_renaming, self._choices.renamings))
            request = FindThemes(opened.model, self._choices.themed_words, session.space, renamings)
            if request != self.query.wanted:
                self.query.ask(request, "Finding themes", work=lambda: _listed(request))

    def _fill(self) -> None:
        answer, typed = self.query.answer, self.search.text().strip().casefold()
        levels = answer.levels if answer else {}
        for name, each in self.level.buttons.items():
            each.setEnabled(name in levels)
        if levels and self.level.value not in levels:
            self.level.set_value(TIGHT)
        self._listed = [
            theme
            for theme in levels.get(self.level.value, ())
            if typed in theme.name.casefold()
            or any(word.casefold().startswith(typed) for word in theme.words)
        ]
        marked = self.table.marked_row if len(self._listed) == len(self.table.rows) else None
        self.table.set_rows([(each.name, len(each.words), ", ".join(each.words)) for each in self._listed])
        self.table.notes = notes_of(answer.result if answer else None)
        self._mark(marked)
        if answer:
            self.summary.setText(answer.result.summary if self._listed else "No theme holds such a word.")
            if not len(answer.result.themes):
                self.pane.explain("No themes", f"{answer.result.summary} More text gives tighter groups.")

    def _mark(self, number: int | None) -> None:
        self.table.mark_row(number)
        for each in (self.rename, self.keep):
            each.setEnabled(number is not None)

    def _mark_selection(self) -> None:
        word = self._session.selection.word
        self._mark(next((number for number, each in enumerate(self._listed) if word in each.words), None))

    def _go_to(self, number: int) -> None:
        self._mark(number)
        self._choices.theme_chosen.emit(self._listed[number].rows)

    def _rename(self) -> None:
        if self.table.marked_row is not None:
            theme = self._listed[self.table.marked_row]
            if name := ask_name(self, "Rename the theme", "Its name", theme.name):
                self._choices.rename(Renaming(self.level.value, theme.head, name), frozenset(theme.words))

    def _keep(self) -> None:
        if self.table.marked_row is not None:
            theme = self._listed[self.table.marked_row]
            kept = self._session.keep_word_list(WordList(theme.words, theme.name))
            edit = "Edit the lists", lambda: self._session.actions.run("lists.edit")
            self._session.notify(f"Kept the list “{kept.name}”.", button=edit)

    def _forget_closed_model(self) -> None:
        if (answer := self.query.answer) and all(
            each.model.embedding is not answer.result.request.model.embedding for each in self._session.models
        ):
            self.query.clear()

    def _restore(self, record: dict[str, str]) -> None:
        self.level.set_value(record.get("level", TIGHT))
        self._fill()


def _listed(request: FindThemes) -> Task[_Answer]:
    result = yield from request.run()
    themes, words, levels = result.themes, request.model.vocabulary.words, {}
    for number, level in enumerate(themes.levels):
        members = (tuple(themes.rows[places].tolist()) for places in themes.members(number))
        listed = [
            _Listed(name, words[head], tuple(words[row] for row in rows), rows)
            for name, head, rows in zip(level.names, level.heads.tolist(), members, strict=True)
        ]
        # Numbers and grammar come last.
        levels[level.name] = [listed[place] for place in level.dull.argsort(kind="stable").tolist()]
    return _Answer(result, levels)
