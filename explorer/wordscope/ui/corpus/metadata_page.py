"""The tables that describe the documents, what they left unmatched, and the way to attach one."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordscope.corpus.corpus import Corpus
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.text.documents import choose_metadata
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text


class MetadataPage(QWidget):
    def __init__(self, editor: RecipeEditor) -> None:
        super().__init__()
        self._editor = editor
        self.summary = Text(role="label", wrap=True)
        self.attach = button("Attach a table…", self._attach, "link")
        self.detach = button("Detach", lambda: editor.change(metadata=None), "link")
        self.unmatched = Table(
            "What did not match",
            [Column("Did not match"), Column("Why", role="secondary"), Column("Table", role="secondary")],
        )
        line = row(
            self.summary, self.detach, self.attach, spacing=12, margins=(6, 8, 10, 4), grows=self.summary
        )
        layout = column(line, self.unmatched, STRETCH, spacing=0)
        layout.setStretch(1, 100)
        self.setLayout(layout)

    def show_corpus(self, corpus: Corpus) -> None:
        joins = corpus.known_origin.tokenised.joins
        advice = "Attach a spreadsheet with a row for each document, and its file name or id in one column."
        self.summary.setText(" ".join(join.summary for join in joins) or advice)
        rows = [
            [name, why, join.table]
            for join in joins
            for names, why in ((join.documents, "It has no row"), (join.rows, "This row has no document"))
            for name in names
        ]
        self.unmatched.set_rows(rows)
        self.unmatched.setVisible(bool(rows))
        self.detach.setVisible(bool(corpus.recipe.metadata))
        self.detach.setAccessibleName(f"Detach {Path(corpus.recipe.metadata or '').name}")

    def _attach(self) -> None:
        if table := choose_metadata(self):
            self._editor.change(metadata=table)
