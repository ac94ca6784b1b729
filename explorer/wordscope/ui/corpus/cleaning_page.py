"""The steps of cleaning, each with what it found, and the repeated text to look through."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.core.lazy_rows import LazyRows
from wordscope.core.wording import counted
from wordscope.corpus.cleaning.steps import sentence_text
from wordscope.corpus.corpus import Corpus, Origin
from wordscope.corpus.sources.spelling_tables import read_spellings
from wordscope.corpus.statistics import Account
from wordscope.text.recipe import KEEP, NONE
from wordscope.text.terms import Fate
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.corpus.recipe_form import RecipeForm
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, scrolling
from wordscope.ui.widgets.dialogs import ask_open_paths
from wordscope.ui.widgets.table import Column, Table

_ROWS_IN_VIEW = 4
_LONGEST_LINE = 200


class CleaningPage(QWidget):
    """`sentence_chosen` tells of a place to look at, as the number of a sentence in the tokenised text."""

    sentence_chosen = Signal(object)

    def __init__(self, session: Session, editor: RecipeEditor) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self._origin: Origin | None = None
        self._forms = forms = [
            RecipeForm(session, editor, names)
            for names in (
                ["keep_links", "keep_boilerplate"],
                ["drop_duplicates"],
                ["recurring_lines"],
                ["ignore", "spellings"],
            )
        ]
        self.fields = {name: field for form in forms for name, field in form.fields.items()}
        self.duplicates = Table(
            "Duplicates", [Column("Document"), Column("Repeats"), Column("Copy", width=48, role="secondary")]
        )
        self.recurring = Table(
            "Recurring lines",
            [Column("Line"), Column("Documents", "{:,}".format, numeric=True, width=76, role="secondary")],
        )
        self.load_table = button("Load a table of spellings…", self._load_table, "link")
        steps = column(
            forms[0],
            rule(),
            column(forms[1], self.duplicates, spacing=2),
            column(forms[2], self.recurring, spacing=2),
            rule(),
            column(forms[3], row(self.load_table, STRETCH), spacing=2),
            STRETCH,
            spacing=12,
            margins=(16, 14, 16, 6),
        )
        self.setLayout(column(scrolling(panel(steps, role=""))))
        self.duplicates.row_chosen.connect(self._choose_duplicate)
        self.recurring.row_chosen.connect(self._choose_line)

    def show_cleaning(self, corpus: Corpus, account: Account) -> None:
        self._origin = origin = corpus.known_origin
        found, recipe = origin.cleaning, corpus.recipe

        def outcome(things: str, fate: Fate) -> str:
            return f"Left out {things}: {counted(account.dropped[fate], 'token')}."

        def optional(things: str, kept: bool, fate: Fate) -> str:
            return f"Found {things}. " + (
                "" if kept else f"Left out {counted(account.dropped[fate], 'token')}."
            )

        lines = counted(len(found.recurring), "line")
        said = {
            "keep_links": found.links and outcome(counted(found.links, "link"), Fate.LINK),
            "keep_boilerplate": found.books
            and outcome(
                f"Gutenberg's header and licence in {counted(found.books, 'document')}", Fate.BOILERPLATE
            ),
            "drop_duplicates": found.copies
            and optional(found.copies, recipe.drop_duplicates == NONE, Fate.DUPLICATE),
            "recurring_lines": len(found.recurring)
            and optional(lines, recipe.recurring_lines == KEEP, Fate.RECURRING),
            "ignore": recipe.ignore and outcome(counted(found.ignored, "place"), Fate.IGNORED),
        }
        for form in self._forms:
            form.show_outcomes({name: str(text) for name, text in said.items() if text})
        for name in ("keep_links", "keep_boilerplate"):
            self.fields[name].setEnabled(not recipe.pretokenised)
        for table, count, cells in (
            (self.duplicates, len(found.duplicates), _duplicate_row),
            (self.recurring, len(found.recurring), _recurring_row),
        ):
            table.set_rows(LazyRows(count, partial(cells, origin)))
            table.setVisible(count > 0)
            table.setFixedHeight(table.header.height() * (1 + min(count, _ROWS_IN_VIEW)) + 2)

    def _choose_duplicate(self, place: int) -> None:
        if origin := self._origin:
            self.sentence_chosen.emit(
                int(origin.tokenised.document_sentences[origin.cleaning.duplicates[place, 0]])
            )

    def _choose_line(self, place: int) -> None:
        if self._origin:
            self.sentence_chosen.emit(int(self._origin.cleaning.recurring[place, 0]))

    def _load_table(self) -> None:
        for path in ask_open_paths(self, "Open a table of spellings"):
            self._session.jobs.start(partial(read_spellings, path), finished=self._also_merge, owner=self)

    def _also_merge(self, pairs: str) -> None:
        self._editor.change(spellings=f"{self._editor.recipe.spellings} {pairs}".strip())


def _duplicate_row(origin: Origin, place: int) -> list[object]:
    copy, first, exact = origin.cleaning.duplicates[place].tolist()
    names = [origin.tokenised.documents.name(each) for each in (copy, first)]
    # In one table, the rows alone tell them apart.
    documents = origin.tokenised.documents
    if documents.rows[copy] and documents.sources[copy] == documents.sources[first]:
        names = [name.rpartition(", ")[2] for name in names]
    return [*names, "exact" if exact else "near"]


def _recurring_row(origin: Origin, place: int) -> list[object]:
    sentence, documents, _tokens = origin.cleaning.recurring[place].tolist()
    return [sentence_text(origin.tokenised, sentence, _LONGEST_LINE), documents]
