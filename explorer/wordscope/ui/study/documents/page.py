"""The Documents page: a list plotted by any column, and the documents and passages that it ranks."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QLineEdit

from wordscope.analyses.charts import documents_chart
from wordscope.analyses.documents import Documents, ScoredDocuments
from wordscope.analyses.grow import Grow, Suggestions
from wordscope.analyses.passages import FoundPassages, Passages, best_passage
from wordscope.core.arrays import Longs
from wordscope.core.wording import counted, with_minus_signs
from wordscope.study.scoring import COUNT, MEANING
from wordscope.text.word_lists import WordList
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import fade
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.documents.growing import GrowingPanel
from wordscope.ui.study.documents.passages import PassagesTable
from wordscope.ui.study.finding import Finding
from wordscope.ui.study.grouping_form import GroupingForm
from wordscope.ui.study.page import Page, form_of, labelled
from wordscope.ui.study.parts import StudyChart
from wordscope.ui.study.subject import Subject
from wordscope.ui.text.metadata_columns import document_column, metadata_columns
from wordscope.ui.text.quoting import is_plain_click
from wordscope.ui.text.reader import read_in_document
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, scrolling, splitter
from wordscope.ui.widgets.header import HeaderBar
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.table import Column, Table
from wordscope.ui.widgets.tabs import Tab, Tabs
from wordscope.ui.widgets.text import Text, plain_caption

_EXAMPLE = "faith, god, prayer"
_PASSAGES_LISTED, _SUGGESTED = 100, 30
_ABOUT_RANK = {
    MEANING: "By how near a text is to the list as a whole. It need not use any of the words.",
    COUNT: "By how often a text uses the list’s own words.",
}
# Of a column of metadata. Two wider ones would squeeze out the names of the documents.
_WIDEST = 150


class DocumentsPage(Page):
    def __init__(self, session: Session, subject: Subject) -> None:
        super().__init__(session, subject)
        self.query = self.question(self._request, "Scoring the documents")
        self.suggestions = self.question(self._growing_request, "Finding words like these")
        self.passages = self.question(self._passages_request, "Scoring the passages")
        self._narrowing, self._opening = (Query[Any](session.jobs, self) for _ in range(2))
        # The group whose documents and passages are listed, or None for all.
        self.group: int | None = None
        self._order: Longs = np.empty(0, np.int64)
        self.list = self.picker("words", "List", "A few words to start from")
        self.right = self.growing = GrowingPanel(
            session, self.suggestions, self.picker("rejected", "Rejected", "None yet")
        )
        self.rank = Segmented("Rank by", {MEANING: "Meaning", COUNT: "Count"})
        self._about_rank, self._members = Text(role="hint", wrap=True), Text(role="hint", wrap=True)
        self.grouping = GroupingForm(subject, Documents, ())
        self.sentence = QLineEdit(placeholderText="Type or paste a sentence", clearButtonEnabled=True)
        self.sentence.setAccessibleName("Passages like a sentence")
        self._build_centre()
        self.finding = Finding(self.query, self.export)
        asking = form_of(
            labelled("List", self.list, self._members),
            labelled("Rank by", self.rank, self._about_rank),
            self.grouping,
            labelled("Passages like a sentence", self.sentence),
            self.grouping.more,
        )
        self.form = panel(column(asking, self.finding, spacing=0), "")
        self.start()

        self.rank.changed.connect(self.edited)
        self.sentence.editingFinished.connect(self._take_sentence)
        self.sentence.textChanged.connect(lambda text: self.passages.note() if text else self.edited())
        self.growing.table.judged.connect(self.judge)
        self.query.answered.connect(self._take_answer)
        self.passages.answered.connect(self._show_passages)
        self.chart.point_chosen.connect(lambda _, group: self.show_group(group))
        self.documents.row_chosen.connect(self._open_document)

    def judge(self, word: str, accepted: bool) -> None:
        picker = self.pickers["words" if accepted else "rejected"]
        grown = WordList.of((*picker.value.entries, word), picker.value.name)
        # A named list grows in the project, so that it grows wherever it is used.
        picker.set_value(self.session.keep_word_list(grown, grown.name) if grown.name else grown)
        self.edited()

    def show_group(self, group: int | None) -> None:
        found: ScoredDocuments | None = self.query.answer
        self.group = group
        self.whole.setHidden(group is None)
        self._order = found.ranked(group=group) if found else self._order[:0]
        self.documents.set_rows(found.document_rows(self._order) if found else ())
        self.documents.scrollToTop()
        if found and group is not None:
            self.whole.setText(plain_caption(f"{found.grouping.names[group]}  ×"))
        self.draw()
        self._show_passages()

    def reveal(self, job: str) -> None:
        if job in self.tabs.buttons:
            self.tabs.set_value(job)

    def prepare(self) -> None:
        subject = self.subject
        if self.untouched:
            self.fill(words=_EXAMPLE if subject.is_example and subject.model else "")
        words = self.words("words")
        self._about_rank.setText(_ABOUT_RANK[self.rank.value])
        self._members.setText(f"{counted(len(words.entries), 'word')}: {words.text[:400]}" if words else "")
        self._members.setHidden(words is None or len(words.text) < 32)
        detail = "Type a few seeds to rank documents by, or a sentence to find the passages nearest to it."
        steps = ("Type a list", self.list.setFocus), ("Type a sentence", self.sentence.setFocus)
        for pane in (self.pane, self.passages_pane):
            pane.invite(*subject.why_not_ready() or ("What are you looking for?", detail, *steps))

    def draw(self) -> None:
        found: ScoredDocuments | None = self.query.answer
        self._plot.setHidden(found is None or not found.grouping.column)
        if found and found.grouping.column:
            chart = documents_chart(found, current_theme())
            rows = chart.series[0].y if chart.sideways else chart.series[0].x
            self.chart.show_result(chart, found, None if self.group is None else int(rows[self.group]))
            self._title.setText(found.title)

    def show_kept(self, result: ScoredDocuments | Suggestions | FoundPassages, fits: bool) -> None:
        self.fill(words=result.request.words or self.words("words"))
        if isinstance(result, Suggestions):
            self.fill(rejected=result.request.rejected)
            self.suggestions.hold(result, fits)
            return
        self.rank.set_value(result.request.rank)
        if isinstance(result, FoundPassages):
            self.sentence.setText(result.request.like or "")
            self.show_group(None)
            self.passages.hold(result, fits)
        else:
            self.grouping.show_request(result.request)
            self.query.hold(result, fits)

    def state(self) -> dict[str, Any]:
        """A typed sentence may be one of the text's own, which a project does not store unasked."""
        return state | {"rank": self.rank.value, "tab": self.tabs.value} if (state := super().state()) else {}

    def restore(self, state: dict[str, Any]) -> None:
        self.sentence.clear()
        super().restore(state)
        self.rank.set_value(COUNT if state.get("rank") == COUNT else MEANING)
        self.reveal(state.get("tab", "documents"))

    def _build_centre(self) -> None:
        session = self.session
        self.chart, self._title = StudyChart("The list by group"), Text(role="title")
        self.export = ResultMenu(session, "Documents", self.query, text="Export", figure=self.chart.figure)
        self._plot = panel(
            column(HeaderBar(self._title, STRETCH, self.export), scrolling(self.chart), spacing=0), ""
        )
        self._plot.setMinimumHeight(200)
        self.whole = button("", partial(self.show_group, None), "chip")
        self.whole.setAccessibleName("Show every group")
        self.documents, self.passages_table = Table("Ranked documents", []), PassagesTable()
        self.documents_export = ResultMenu(
            session, "Documents", self.query, extra=[("Export this list as CSV…", self.documents.export_csv)]
        )
        self.passages_export = ResultMenu(
            session,
            "Passages",
            self.passages,
            extra=[("Export this list as CSV…", self.passages_table.export_csv)],
        )
        listings = (
            panel(row(table, margins=(10, 4, 2, 0)), "") for table in (self.documents, self.passages_table)
        )
        self.pane, self.passages_pane = (
            self.pane_for(question, listing, main=True, origin=False)
            for question, listing in zip((self.query, self.passages), listings, strict=True)
        )
        tabs = {
            "documents": Tab("Documents", self.pane, self.documents_export),
            "passages": Tab("Passages", self.passages_pane, self.passages_export),
        }
        self.tabs = Tabs("Ranked", tabs)
        bar = HeaderBar(self.tabs, 12, self.whole, STRETCH, self.tabs.tools)
        lists = panel(column(bar, self.tabs.pages, spacing=0), "")
        self.centre = splitter("study-documents", self._plot, lists, vertical=True, sizes=(4400, 5600))
        self.query.changed.connect(lambda: fade(self.chart, self.query.old and not self.query.busy))
        for part in (self._plot, self.whole):
            part.hide()

    def _request(self) -> Documents | None:
        model, corpus, words = self.subject.model, self.subject.corpus, self.words("words")
        if model and corpus and words:
            return Documents(model, words, corpus, self.rank.value, **self.grouping.values())
        return None

    def _growing_request(self) -> Grow | None:
        model, words = self.subject.model, self.words("words")
        return Grow(model, words, self.words("rejected"), _SUGGESTED) if model and words else None

    def _passages_request(self) -> Passages | None:
        model, corpus, like = self.subject.model, self.subject.corpus, self.sentence.text().strip() or None
        words = None if like else self.words("words")
        if model and corpus and (like or words):
            return Passages(
                model, like, words, corpus, _PASSAGES_LISTED, MEANING if like else self.rank.value
            )
        return None

    def _take_sentence(self) -> None:
        if self.sentence.text().strip():
            self.reveal("passages")
            self.edited()

    def _take_answer(self) -> None:
        found: ScoredDocuments | None = self.query.answer
        if found:
            documents = found.space.source.documents
            cosine = Column("Cosine", lambda value: with_minus_signs(f"{value:.2f}"), numeric=True, width=60)
            count = partial(Column, format="{:,}".format, numeric=True, role="hint")
            rate = Column("Per 10,000", "{:.1f}".format, numeric=True, width=80)
            columns = [
                document_column(documents),
                cosine,
                rate,
                count("Hits", width=48),
                count("Words", width=64),
            ]
            described = [
                replace(each, width=min(each.width, _WIDEST)) for each in metadata_columns(documents)
            ]
            self.documents.set_columns([*columns, *described])
            # The rest is for exports.
            shown = sorted(described, key=lambda each: each.title != found.grouping.column)[:2]
            for number, each in enumerate(self.documents.columns):
                self.documents.setColumnHidden(number, each not in (*columns, *shown))
            self.documents.notes = notes_of(found)
            self.grouping.show_grouping(found.grouping)
            self.finding.say(found.summary.removesuffix("."), "", found.extremes)
        self.show_group(None)

    def _show_passages(self) -> None:
        found, scored = self.passages.answer, self.query.answer
        if found and scored and self.group is not None and found.space.text is scored.space.text:
            self._narrowing.run(
                partial(found.within, scored.grouping.codes == self.group), finished=self._list_passages
            )
        else:
            self._narrowing.cancel()
            self._list_passages(found)

    def _list_passages(self, found: FoundPassages | None) -> None:
        self.passages_table.show_passages(found)
        if found and not len(found.order):
            self.passages_pane.explain(
                "No passages", found.summary, ("Rank by meaning", self.rank.buttons[MEANING].click)
            )
        elif found:
            self.passages_pane.show_content()

    def _open_document(self, number: int) -> None:
        if (scored := self.query.answer) and is_plain_click():
            show = partial(read_in_document, self.centre, scored.space.source)
            self._opening.run(partial(best_passage, scored, int(self._order[number])), finished=show)
