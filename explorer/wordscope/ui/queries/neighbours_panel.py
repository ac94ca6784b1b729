"""The words nearest to the selected word."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from wordscope.analyses.neighbours import Neighbourhood, Neighbours
from wordscope.analyses.similarity import Cosine, Similarity
from wordscope.projects.open_items import OpenModel
from wordscope.text.frequency import commonest_rows, language_of
from wordscope.text.languages import stop_words_of
from wordscope.ui.queries.asking import ask_current, live_query
from wordscope.ui.queries.count_floor import CountFloor
from wordscope.ui.queries.heading_field import HeadingField
from wordscope.ui.queries.more_runs import MoreRuns
from wordscope.ui.queries.pair_section import PairSection
from wordscope.ui.queries.space_selector import SpaceSelector
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane, get_a_model, word_offers
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.ranked_words import RankedWord, RankedWords
from wordscope.ui.widgets.text import Text, set_tip
from wordscope.vectors.neighbours import WordVector, usual_floor

_LENGTHS = (10, 30, 100, 1000)
_MOST_LIT = 30
# A heading with more letters leaves no room to spell out its count.
_LONG_WORD = 9
_KEY_INDENT = 66
# An open pair takes room from the panel below, to leave six neighbours in view if the window is tall enough.
_HEIGHT_WITH_PAIR, _REST_OF_WINDOW = 392, 300


class NeighboursPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, selection = session, session.selection
        # What was typed stays here until the model has said which word it is.
        self._typed: str | None = None
        self._typed_second: str | None = None
        # How the selected word was typed, so that the note on how it was read stays with its list.
        self._match: WordVector | None = None
        self._word: str | None = None
        self._length = 0

        self.query = live_query(session, self)
        self.spaces = SpaceSelector(session)
        self.export = ResultMenu(session, "Neighbours", self.query)
        self.field = HeadingField()
        self.seen = Text(role="label")
        self.pair_button = icon_button("plus", "Compare with a second word", self.open_pair)
        self.back_button = icon_button("back", "Back", selection.back)
        self.forward_button = icon_button("forward", "Forward", selection.forward)
        self.pair = PairSection(session)
        self.table = RankedWords(session, "Neighbours", "Cosine")
        self.floor = CountFloor()
        self.runs = MoreRuns(session)
        self.key = Text("○ not on the map", "hint")
        self.more_button = button("Show more", self._show_more, "link")
        self._lay_out()

        self._follower = follow(
            self, self._refresh, session.vectors_changed, session.corpus_changed, self.floor.changed
        )
        self.query.answered.connect(self._show)
        self.pair.query.answered.connect(self._adopt_second)
        session.analysis_requested.connect(self._come_forward)
        session.current_changed.connect(self._forget_match)
        session.word_colours.changed.connect(self._explain_dots)
        selection.changed.connect(self._follow_selection)
        self.field.chosen.connect(self._look_up)
        self.field.editingFinished.connect(self._show_heading)
        self.pair.field.chosen.connect(self._look_up_second)
        self.pair.closed.connect(self._close_pair)
        self._follow_selection()
        self._show()
        session.keep_view("neighbours", lambda: {"floor": self.floor.chosen}, self._restore_view)

    def open_pair(self) -> None:
        self._show_pair(True)
        self.pair.field.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The heading is only as wide as its word, but its whole line can be clicked to type another."""
        if self.field.y() <= event.position().y() <= self.field.geometry().bottom():
            self.field.setFocus(Qt.FocusReason.MouseFocusReason)

    def _restore_view(self, view: dict[str, Any]) -> None:
        floor = view.get("floor")
        self.floor.choose(None if floor is None else max(0, int(floor)))

    def _come_forward(self, job: str) -> None:
        if job == Similarity.name and self._session.selection.word:
            self.open_pair()
        elif job in (Neighbours.name, Similarity.name):
            self.field.setFocus()

    def _lay_out(self) -> None:
        header = PanelHeader("Neighbours", self.spaces, self.export)
        header.title.setMinimumWidth(header.title.sizeHint().width())
        steps = (self.pair_button, self.back_button, self.forward_button)
        heading = row(
            self.field, 2, self.seen, self.pair.heading, STRETCH, *steps, spacing=0, margins=(10, 8, 12, 2)
        )
        footer = row(self.floor, STRETCH, self.runs, self.more_button, spacing=10, margins=(0, 0, 6, 0))
        # Beside "Word", over the dots that it explains.
        self.table.horizontalHeader().setLayout(row(self.key, STRETCH, margins=(_KEY_INDENT, 0, 0, 0)))
        listing = panel(column(self.table, footer, spacing=0, margins=(10, 0, 10, 2)), "")
        self.pane = ResultPane(self._session, self.query, listing, correct=self._correct, origin=False)
        self.setLayout(column(header, heading, self.pair, self.pane, spacing=0, grows=self.pane))

    def _follow_selection(self) -> None:
        selection = self._session.selection
        self._typed = self._typed_second = None
        if selection.word != self._word:
            self._word, self._length, self._match = selection.word, 0, None
            self.table.scrollToTop()
        self._show_heading()
        self.pair.field.setText(selection.second or "")
        self._show_pair(selection.second is not None)
        self.back_button.setEnabled(selection.can_go_back)
        self.forward_button.setEnabled(selection.can_go_forward)
        self._follower.request()

    def _show_pair(self, is_open: bool) -> None:
        self.pair.set_open(is_open)
        for widget in (self.seen, self.pair_button):
            widget.setVisible(not is_open)
        room = max(0, self.window().height() - _REST_OF_WINDOW)
        self.setMinimumHeight(min(_HEIGHT_WITH_PAIR, room) if is_open else 0)

    def _show_heading(self) -> None:
        """Also when the field is left half typed, since the list still belongs to the word before."""
        self.field.show_word(self._typed or self._session.selection.word or "")

    def _forget_match(self) -> None:
        self._match = None

    def _look_up(self, typed: str) -> None:
        self._typed = typed or None
        if not typed:
            self._session.selection.select(None)
        self._follower.request()

    def _look_up_second(self, typed: str) -> None:
        self._typed_second = typed or None
        self._follower.request()

    def _correct(self, _typed: str, word: str) -> None:
        self._select(word)

    def _select(self, word: str) -> None:
        self._session.selection.select(word)
        self._follow_selection()

    def _close_pair(self) -> None:
        self._session.selection.select_second(None)
        self._follow_selection()

    def _show_more(self) -> None:
        self._length = min(self._length + 1, len(_LENGTHS) - 1)
        self._follower.request()

    def _refresh(self) -> None:
        session, opened, selection = self._session, self._session.current, self._session.selection
        for field in (self.field, self.pair.field):
            field.set_vocabulary(opened.model.vocabulary if opened else None)
        self.field.setEnabled(opened is not None)
        word = self._typed or (self._match.typed if self._match else selection.word)
        if opened is None:
            promise = "The words that are used most alike will be listed here."
            self.pane.invite("No model yet", promise, get_a_model(session))
        elif word is None:
            offers = word_offers(_words_to_try(opened), self._select)
            self.pane.invite("Choose a word", "Type one above, click the map, or try:", *offers)
        self.pair.ask(None if self._typed else selection.word, self._typed_second or selection.second)
        if opened is None or word is None:
            self.query.clear()
            return
        embedding, floor = opened.model.embedding, self.floor.chosen
        floor = usual_floor(embedding) if floor is None or embedding.vocabulary.counts is None else floor
        request = Neighbours(
            opened.model, word, _LENGTHS[self._length], floor, session.space, bool(embedding.runs)
        )
        ask_current(session, self.query, request)
        if not self.query.busy:
            self._adopt_typed()

    def _adopt_typed(self) -> None:
        found: Neighbourhood | None = self.query.answer
        if found and found.match and found.request.word == self._typed:
            self._select(found.match.word)
            self._match = found.match

    def _adopt_second(self) -> None:
        found: Cosine | None = self.pair.query.answer
        if found and found.request.second == self._typed_second:
            self._session.selection.select_second(found.second.word)
            self._follow_selection()

    def _show(self) -> None:
        found: Neighbourhood | None = self.query.answer
        nearest, shown_before = found.nearest if found else [], len(self.table.words)
        self._adopt_typed()
        words = [RankedWord(each.word, each.score, each.count) for each in nearest]
        self.table.set_words(words, steadiness=found.steadiness if found else ())
        self.table.notes = notes_of(found)
        self._session.neighbours.set(tuple(each.word for each in nearest[:_MOST_LIT]))
        self.pair_button.setEnabled(found is not None)
        self.seen.setText(_times_seen(found))
        self._explain_dots()
        if found is None:
            return
        request, vocabulary = found.request, found.request.model.vocabulary
        self.floor.show_floor(None if vocabulary.counts is None else request.min_count)
        self.more_button.setVisible(len(nearest) == request.k < min(_LENGTHS[-1], len(vocabulary) - 1))
        if self._length and 0 < shown_before < len(nearest):
            self.table.scrollTo(
                self.table.model().index(shown_before - 1, 0), RankedWords.ScrollHint.PositionAtTop
            )
        if not nearest and request.min_count:
            detail = f"No other word was seen {request.min_count:,} times or more."
            self.pane.explain("No neighbours", detail, ("List all words", lambda: self.floor.choose(0)))
        elif not nearest:
            self.pane.explain("No neighbours", "The model has no other word to compare this one with.")

    def _explain_dots(self) -> None:
        on_map = self._session.word_colours.value
        has_room = len(self.table.columns) == len(RankedWord._fields)
        self.key.setVisible(has_room and any(each.word not in on_map for each in self.table.words))
        set_tip(self.key, "A filled dot has the word’s colour on the map. A hollow one is not on the map.")


def _words_to_try(opened: OpenModel) -> tuple[str, ...]:
    """An example's own, or else common words from past the very commonest, which are mostly grammar."""
    vocabulary = opened.model.vocabulary
    start = min(100, len(vocabulary) // 4)
    words = [vocabulary.words[row] for row in commonest_rows(vocabulary, start + 300)[start:].tolist()]
    vague = stop_words_of(language_of(vocabulary))
    words.sort(key=lambda word: (not any(map(str.isalpha, word)), word.lower() in vague, len(word) < 5))
    return opened.suggestions.words or tuple(words[:30])


def _times_seen(found: Neighbourhood | None) -> str:
    if found is None or found.match is None or found.count is None:
        return ""
    if len(found.match.word) > _LONG_WORD:
        return f"{found.count:,}×"
    return "seen once" if found.count == 1 else f"seen {found.count:,} times"
