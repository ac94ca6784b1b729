"""The words and lists that closeness is measured to, as chips in the colours of their lines."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.core.wording import shortened
from wordscope.figures.study import series_colour
from wordscope.figures.theme import mix
from wordscope.text.word_lists import WordList
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, row
from wordscope.ui.widgets.flow import Flow
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.text import Text, set_tip
from wordscope.ui.widgets.word_list_picker import WordListPicker

_LONGEST_CAPTION = 24
_MOST_SUGGESTED = 3


class NearWords(QWidget):
    """While the user has chosen none, the study's own suggestions stand in. A typed word replaces them.

    Words that came from suggestions are remembered as picked, since the result must then say so.
    """

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.chosen: list[WordList] = []
        self._picked: set[WordList] = set()
        self._shown: list[WordList] = []
        self.chips, self.suggestions = Flow(6), Flow(10)
        self.adding = WordListPicker(session, "Add a word or list", "Add a word or list")
        set_tip(self.adding.field, "Words with commas between count as one list. Press Enter to add.")
        self.reset = button("Choose for me", partial(self._set, []), "link")
        self._about = Text(role="hint")
        head = row(Text("Closeness to", "label"), STRETCH, self.reset)
        self.setLayout(column(head, self.chips, self.adding, self._about, self.suggestions, spacing=5))
        self.adding.changed.connect(self._add_typed)
        self.show_lines((), (), False)

    def values(self) -> dict[str, Any]:
        """The arguments of a request."""
        words = tuple(each.entries[0] for each in self.chosen if _is_one(each))
        lists = tuple(each for each in self.chosen if not _is_one(each))
        return {"near": WordList(words) if words else None, "near_list": lists, "picked": self.has_picked}

    @property
    def has_picked(self) -> bool:
        return not self._picked.isdisjoint(self.chosen)

    def restore(self, chosen: list[WordList], picked: bool) -> None:
        self.chosen, self._picked = chosen, set(chosen if picked else ())

    def drop_picked(self) -> None:
        """They were suggested for one word, and say nothing of the next."""
        self.restore([each for each in self.chosen if each not in self._picked], False)

    def show_lines(
        self, lines: Sequence[str], suggested: Sequence[str], several_groups: bool, picked: bool = False
    ) -> None:
        """`lines` names the chart's lines in order. A chosen word that has none is grey."""
        theme, chips = current_theme(), []
        stand_in = not any(_name(each) in lines for each in self.chosen) and (picked or not self.chosen)
        stand_ins = [WordList((line,)) for line in lines if stand_in]
        self._picked.update(stand_ins if picked else ())
        self._shown = [*self.chosen, *stand_ins]
        for words in self._shown:
            name = _name(words)
            colour = series_colour(lines.index(name), theme) if name in lines else theme.hint
            fill = mix(colour, theme.panel, 0.85)
            chip = button(f"{_caption(name)}  ×", partial(self._remove, words), "chip")
            chip.setStyleSheet(
                f"* {{ background: {fill}; color: {mix(colour, theme.text, 0.2)}; padding: 0 6px; }}"
                f"*:!focus:!hover {{ border-color: {fill}; }}"
            )
            chip.setAccessibleName(f"Remove {name}")
            set_tip(chip, f"Remove {words.text}")
            chips.append(chip)
        self.chips.set_buttons(chips)
        fresh = [word for word in suggested if word not in lines][:_MOST_SUGGESTED]
        self.suggestions.set_buttons(
            [button(f"+ {_caption(word)}", partial(self._pick, WordList((word,))), "link") for word in fresh]
        )
        self._about.setText(f"Suggested, as they {'differ most' if several_groups else 'are nearest'}:")
        self._about.setHidden(not fresh)
        self.reset.setHidden(not self.chosen)

    def _pick(self, words: WordList) -> None:
        self._picked.add(words)
        self._set([*self._shown, words])

    def _add_typed(self) -> None:
        if (words := self.adding.value).entries:
            self.adding.set_value(WordList(()))
            self._picked.discard(words)
            self._set([*self.chosen, words])

    def _remove(self, words: WordList) -> None:
        self._set([each for each in self._shown if each != words])

    def _set(self, chosen: list[WordList]) -> None:
        self.chosen = self._shown = list(dict.fromkeys(chosen))
        self.changed.emit()


def _is_one(words: WordList) -> bool:
    return len(words.entries) == 1 and not words.name


def _name(words: WordList) -> str:
    return words.entries[0] if _is_one(words) else words.title


def _caption(name: str) -> str:
    return shortened(name, _LONGEST_CAPTION)
