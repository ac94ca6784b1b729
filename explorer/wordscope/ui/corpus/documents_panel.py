"""The documents of the corpus, the filter that chose them, and the files that could not be read."""

from functools import partial

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from wordscope.core.lazy_rows import LazyRows
from wordscope.core.wording import counted
from wordscope.corpus.corpus import Corpus
from wordscope.ui.corpus.encoding_bar import EncodingBar
from wordscope.ui.corpus.filter_bar import FilterChips, FilterForm
from wordscope.ui.corpus.metadata_page import MetadataPage
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.runtime.flags import without_flags
from wordscope.ui.text.metadata_columns import document_column, metadata_columns
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column, row, stack
from wordscope.ui.widgets.export import TableExportButton
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.text import Text

_NAME_WIDTH, _TOKENS_WIDTH = 200, 76


class DocumentsPanel(QWidget):
    """`shown` tells of the document that the user has moved to, as an index into the corpus's documents."""

    shown = Signal(int)

    def __init__(self, editor: RecipeEditor) -> None:
        super().__init__()
        set_role(self, "panel")
        self._corpus: Corpus | None = None
        self.document = 0
        self.table = Table("Documents", [])
        self.table.horizontalHeader().setMinimumSectionSize(40)
        self.notices = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notices.setAccessibleName("What Wordscope noticed while reading")
        self.metadata, self.encoding = MetadataPage(editor), EncodingBar(editor)
        self._pages = stack(self.table, self.notices, self.metadata)
        self.count = Text(role="label")
        self.chips, self.form = FilterChips(editor), FilterForm(editor)
        self.form.hide()
        self.filter = button("Filter", self._toggle_form, "flat", "sliders")
        self.show_notices = button("", partial(self._toggle, self.notices), "flat", "info")
        self.show_metadata = button("Metadata", partial(self._toggle, self.metadata), "flat", "book")
        self.show_notices.setCheckable(True)
        self.show_metadata.setCheckable(True)
        tools = (self.show_notices, self.show_metadata, self.filter, TableExportButton(self.table))
        head = PanelHeader("Documents", self.count, 8, *tools)
        listing = row(self._pages, margins=(10, 2, 2, 0))
        self.setLayout(column(head, self.encoding, self.form, self.chips, listing, spacing=0))
        self.setMinimumHeight(120)
        self.table.selectionModel().currentRowChanged.connect(self._follow_cursor)

    def show_corpus(self, corpus: Corpus) -> None:
        """Stays on the same document if the text is the same and the filter still lets it through."""
        same_text = self._corpus is not None and self._corpus.sources == corpus.sources
        self._corpus, documents, chosen = corpus, corpus.documents, corpus.chosen
        everything = len(chosen) == len(documents)
        self.count.setText(
            counted(len(chosen), "document") if everything else f"{len(chosen):,} of {len(documents):,}"
        )
        described = metadata_columns(documents)
        # With many columns the table scrolls sideways, and a name that stretched would be squeezed out.
        crowded = sum(each.width for each in described) > 440
        tokens = Column("Tokens", "{:,}".format, numeric=True, width=_TOKENS_WIDTH)
        self.table.set_columns([document_column(documents, _NAME_WIDTH * crowded), *described, tokens])
        self.table.set_rows(LazyRows(len(chosen), partial(_document_row, corpus)))
        self.notices.setPlainText(without_flags("\n\n".join(corpus.notices)))
        skipped = len(corpus.known_origin.tokenised.skipped)
        said = f"{counted(skipped, 'file')} skipped" if skipped else counted(len(corpus.notices), "notice")
        self.show_notices.setText(said)
        self.show_notices.setVisible(bool(corpus.notices))
        self.encoding.show_corpus(corpus)
        self.metadata.show_corpus(corpus)
        self.show_metadata.setVisible(bool(corpus.paths) and len(documents) > 1)
        # After a table is attached, what it did not match is the thing to see.
        stays = same_text and self._pages.currentWidget() is self.metadata
        self._show_page(self.metadata if stays else self.table)
        self.form.set_documents(documents)
        self.filter.setVisible(bool(documents.columns))
        place = min(int(chosen.searchsorted(self.document)), len(chosen) - 1) if same_text else 0
        self.table.setCurrentIndex(self.table.index_of(place))

    def move_to(self, document: int) -> None:
        if self._corpus is not None and document in self._corpus.chosen:
            self._show_page(self.table)
            self.table.setCurrentIndex(self.table.index_of(int(self._corpus.chosen.searchsorted(document))))

    def _follow_cursor(self, index: QModelIndex) -> None:
        if self._corpus is not None and index.isValid():
            self.document = int(self._corpus.chosen[self.table.row_of(index)])
            self.shown.emit(self.document)

    def _toggle_form(self) -> None:
        self.form.setVisible(self.form.isHidden())
        self._show_page(self.table)
        self.form.column.setFocus()

    def _toggle(self, page: QWidget) -> None:
        self._show_page(self.table if self._pages.currentWidget() is page else page)

    def _show_page(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        self.show_notices.setChecked(page is self.notices)
        self.show_metadata.setChecked(page is self.metadata)


def _document_row(corpus: Corpus, place: int) -> list[object]:
    document, documents = int(corpus.chosen[place]), corpus.documents
    tokens = int(corpus.known_origin.tokenised.document_lengths[document])
    return [documents.name(document), *documents.cells(document), tokens]
