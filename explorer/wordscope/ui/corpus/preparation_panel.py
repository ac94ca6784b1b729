"""The left of the Corpus workspace: the text, how it is prepared, and the way on to training."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.core.options import options_of
from wordscope.corpus.sources.stop_lists import read_stop_list
from wordscope.text.recipe import Recipe
from wordscope.ui.corpus.pasting import paste_text
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.corpus.recipe_form import RecipeForm
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.corpus_summary import CorpusSummary
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, scrolling
from wordscope.ui.widgets.dialogs import ask_open_paths
from wordscope.ui.widgets.fold import Fold
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text

_COMMON = (
    "text_column",
    "language",
    "min_count",
    "normalise",
    "numbers",
    "keep_case",
    "phrases",
    "stop_words",
)
_RARE = ("pretokenised", "tables_as_text", "encoding")


class PreparationPanel(QWidget):
    def __init__(self, session: Session, editor: RecipeEditor) -> None:
        super().__init__()
        set_role(self, "panel")
        self._session, self._editor = session, editor
        self.common = RecipeForm(session, editor, _COMMON)
        self.own_words = RecipeForm(session, editor, ["keep_words", "drop_words"])
        self.rare = RecipeForm(session, editor, _RARE)
        self.reset = button("Reset", self._reset, "link")
        self.reset.setAccessibleName("Reset the preparation")
        self.load_list = button("Load a list of stop words…", self._load_list, "link")
        self.problem = Text(role="danger", wrap=True)
        self.undo = button("Go back to what worked", editor.revert, icon="undo")
        self.train = button("Train on this text", session.training_requested.emit, "primary", "play")
        options = column(
            row(Text("Preparation", "title"), STRETCH, self.reset),
            self.common,
            column(self.own_words, row(self.load_list, STRETCH), spacing=2),
            Fold("More options", self.rare),
            STRETCH,
            spacing=10,
            margins=(16, 14, 16, 6),
        )
        summary = CorpusSummary(session, ("Paste…", partial(paste_text, session, self)))
        foot = column(self.problem, self.undo, self.train, margins=(16, 12, 16, 12))
        form = scrolling(panel(options, role=""))
        self.setLayout(column(summary, rule(), form, rule(), foot, spacing=0, grows=form))
        self.setMinimumWidth(272)
        self.setMaximumWidth(440)
        follow(self, self._refresh, editor.changed)

    def _reset(self) -> None:
        self._editor.change(**{name: declared.default for name, declared in options_of(Recipe).items()})

    def _load_list(self) -> None:
        for path in ask_open_paths(self, "Open a list of stop words"):
            self._session.jobs.start(partial(read_stop_list, path), finished=self._also_drop, owner=self)

    def _also_drop(self, words: str) -> None:
        both = {*self._editor.recipe.drop_words.split(), *words.split()}
        self._editor.change(drop_words=" ".join(sorted(both)))

    def _refresh(self) -> None:
        editor = self._editor
        self.reset.setVisible(editor.recipe != Recipe())
        self.problem.setText(editor.problem)
        for widget in (self.problem, self.undo):
            widget.setVisible(bool(editor.problem))
        self.train.setVisible(not editor.problem)
        self.train.setEnabled(not editor.busy)
