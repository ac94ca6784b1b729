"""The choice of which words to map."""

from functools import partial

from PySide6.QtCore import Signal

from wordscope.analyses.maps.choices import Arrangement
from wordscope.figures.lettering import legible
from wordscope.projection.methods import TSNE
from wordscope.projection.tsne import MOST_WORDS
from wordscope.text.frequency import frequencies
from wordscope.text.word_lists import WordList
from wordscope.ui.map.dialogs import ask_count, ask_word_list
from wordscope.ui.map.toolbar import MenuBox
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.text import plain_caption

_COUNTS = (50, 200, 1_000, 3_000, 6_000, 10_000, 30_000, 60_000, MOST_WORDS)


class WordsBox(MenuBox):
    # The fields of the arrangement to change.
    chosen = Signal(object)
    view_chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__("Words on the map", 126, self._offer)
        self._session, self._arrangement = session, Arrangement()
        session.word_lists_changed.connect(self._follow_list)

    def show_arrangement(self, arrangement: Arrangement) -> None:
        self._arrangement = arrangement
        shown = min(arrangement.words, self._most)
        if arrangement.word_list:
            text = legible(arrangement.word_list.name) or "Chosen words"
        elif arrangement.around:
            text = "Neighbours"
        else:
            text = "All words" if shown == self._size else f"{shown:,} words"
        self.setItemText(0, text)

    def ask_word_list(self) -> None:
        ask_word_list(self.window(), self._arrangement.word_list, self._choose_list)

    @property
    def _size(self) -> int:
        return self._session.model.trained_words if self._session.model else 0

    @property
    def _most(self) -> int:
        return min(self._size, MOST_WORDS) if self._arrangement.method == TSNE else self._size

    def _offer(self) -> None:
        menu, model = self.menu, self._session.model
        form = "The {:,} commonest" if model and frequencies(model.vocabulary).can_rank else "The first {:,}"
        for count in _COUNTS:
            if count <= self._most and count < self._size:
                menu.addAction(form.format(count), partial(self._choose_count, count))
        if self._most == self._size:
            menu.addAction(f"All {self._most:,}", partial(self._choose_count, max(self._most, MOST_WORDS)))
        menu.addAction("Another number…", self._ask_count)
        menu.addSeparator()
        for words in self._session.project.word_lists.values():
            menu.addAction(
                f"{plain_caption(words.name)}\t{len(words.entries):,}", partial(self._choose_list, words)
            )
        menu.addAction("A word list…", self.ask_word_list)
        menu.addSeparator()
        menu.addAction(
            "The selection and its neighbours", partial(self.chosen.emit, {"around": WordList(())})
        )
        menu.addAction("The words in view", self.view_chosen.emit)

    def _ask_count(self) -> None:
        ask_count(self.window(), self._arrangement.words, self._most, self._choose_count)

    def _choose_count(self, count: int) -> None:
        self.chosen.emit({"words": count})

    def _choose_list(self, words: WordList) -> None:
        self.chosen.emit({"word_list": words})

    def _follow_list(self) -> None:
        """The map of a named list follows its edits."""
        own = self._arrangement.word_list
        if own and (now := self._session.project.word_lists.get(own.name, own)) != own:
            self._choose_list(now)
