"""The second bar above the map, for the methods that have choices of their own."""

from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QWidget

from wordscope.analyses.maps.choices import ENDS, Arrangement
from wordscope.projection.layout import Layout
from wordscope.text.vocabulary import Vocabulary
from wordscope.text.word_lists import WordList
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, row
from wordscope.ui.widgets.text import Text
from wordscope.ui.widgets.word_list_picker import WordListPicker

MARGINS = (16, 0, 16, 8)
_CONTRASTS = (
    ("he", "she"),
    ("poor", "rich"),
    ("war", "peace"),
    ("bad", "good"),
    ("old", "new"),
    ("man", "woman"),
)
_WIDTH_WITH_SUM = 600


class ComponentsBar(QWidget):
    # The components across and up, counted from 1.
    chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.across, self.up = QComboBox(), QComboBox()
        self.explained = Text(role="label")
        for box, name in ((self.across, "Component across"), (self.up, "Component up")):
            box.setAccessibleName(name)
            box.setFixedWidth(166)
            box.activated.connect(self._choose)
        labels = Text("Across", "label"), Text("Up", "label")
        self.setLayout(
            row(labels[0], self.across, 8, labels[1], self.up, 8, self.explained, STRETCH, margins=MARGINS)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.explained.setVisible(self.width() >= _WIDTH_WITH_SUM)

    def show_layout(self, layout: Layout) -> None:
        for box, component in zip((self.across, self.up), layout.components, strict=True):
            # Items are renamed in place, so that an open list survives the next snapshot.
            while box.count() > len(layout.explained):
                box.removeItem(box.count() - 1)
            box.addItems([""] * (len(layout.explained) - box.count()))
            for number, share in enumerate(layout.explained):
                box.setItemText(number, f"Component {number + 1} · {share:.1%}")
            if not box.view().isVisible():
                box.setCurrentIndex(component)
        together = sum(layout.explained[each] for each in set(layout.components))
        self.explained.setText(f"{together:.1%} of the variance")

    def _choose(self) -> None:
        self.chosen.emit(self.across.currentIndex() + 1, self.up.currentIndex() + 1)


class AxesBar(QWidget):
    chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.pickers = {end: WordListPicker(session, f"Words at the {end}", end.capitalize()) for end in ENDS}
        left, right, bottom, top = self.pickers.values()
        across, up, to, up_to = (Text(text, "label") for text in ("Across", "Up", "to", "to"))
        line = row(across, left, to, right, 8, up, bottom, up_to, top, spacing=6, margins=MARGINS)
        for picker in self.pickers.values():
            picker.changed.connect(self.chosen)
            line.setStretchFactor(picker, 1)
        for label in (across, up, to, up_to):
            label.setFixedSize(label.sizeHint().width(), left.field.sizeHint().height())
        # A picker grows a line for the name of its list.
        for widget in (*self.pickers.values(), across, up, to, up_to):
            line.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)
        self._shown: tuple[WordList | None, ...] = ()

    @property
    def ends(self) -> dict[str, WordList | None]:
        return {end: each.value if each.value.entries else None for end, each in self.pickers.items()}

    def show_axes(self, arrangement: Arrangement, vocabulary: Vocabulary | None) -> None:
        for picker, words in zip(self.pickers.values(), arrangement.ends, strict=True):
            picker.set_vocabulary(vocabulary)
            if arrangement.ends != self._shown:
                picker.set_value(words or WordList(()))
        self._shown = arrangement.ends


def suggested_axes(vocabulary: Vocabulary) -> dict[str, WordList]:
    """Two contrasts that the model knows, so that the first picture shows what word axes are."""
    known = (pair for pair in _CONTRASTS if all(vocabulary.row_of(word) is not None for word in pair))
    return {end: WordList((word,)) for end, word in zip(ENDS, chain.from_iterable(known), strict=False)}
