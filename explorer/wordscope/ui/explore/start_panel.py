"""A head start for the next training: the choice of it, and its offer or its caveat."""

from PySide6.QtWidgets import QWidget

from wordscope.projects.open_items import OpenModel
from wordscope.training.head_start import GENERAL_ENGLISH, suits_general_english
from wordscope.training.model import HeadStart
from wordscope.ui.explore.next_run import NextRun, general_english
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.form import OptionsForm
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.text import Text

_HELP = "Begin with other vectors. Any that you open are listed here."
_OFFER = "For a small text it gives better vectors, but no evidence about that text alone."


class StartChoice(QWidget):
    def __init__(self, session: Session, upcoming: NextRun) -> None:
        super().__init__()
        self._session, self._upcoming = session, upcoming
        self._listed: list[OpenModel] = []
        self.box, self.movement = narrow_box("Start from"), OptionsForm(HeadStart, ["movement"])
        self.box.setFixedWidth(156)
        choice = column(
            row(Text("Start from", "label"), STRETCH, self.box), Text(_HELP, "hint", wrap=True), spacing=2
        )
        self.setLayout(column(choice, self.movement, spacing=12))
        self.box.activated.connect(self._choose)
        self.movement.changed.connect(self._move)
        follow(self, self._refresh, upcoming.changed, session.models_changed)

    def _choose(self, place: int) -> None:
        if place < 2 + len(self._listed):
            self._upcoming.start_from(
                self._listed[place - 2].model if place > 1 else general_english() if place else None
            )

    def _move(self) -> None:
        self._upcoming.start_from(
            self._upcoming.start, self.movement.chosen().get("movement", HeadStart.movement)
        )

    def _refresh(self) -> None:
        start, models = self._upcoming.start, self._session.models
        self._listed = [each for each in models if not each.training and each.model.name != GENERAL_ENGLISH]
        titles = ["Nothing", GENERAL_ENGLISH, *(each.title for each in self._listed)]
        place = 0 if start is None else 1
        if start is not None and start.name != GENERAL_ENGLISH:
            is_it = [each.model.embedding is start.embedding for each in self._listed]
            # A model that has since been closed stays the start until another is chosen.
            titles += [] if any(is_it) else [start.name]
            place = 2 + [*is_it, True].index(True)
        if titles != [self.box.itemText(each) for each in range(self.box.count())]:
            self.box.clear()
            self.box.addItems(titles)
        self.box.setCurrentIndex(place)
        self.movement.setVisible(start is not None)
        self.movement.set_chosen({"movement": self._upcoming.movement})


class StartNote(QWidget):
    """It stands above the settings, so that no head start is ever taken unseen."""

    def __init__(self, upcoming: NextRun) -> None:
        super().__init__()
        self._upcoming = upcoming
        self.text = Text(role="label", wrap=True)
        self.link = button("Use this text alone", lambda: upcoming.start_from(None), "link")
        card = panel(column(self.text, row(self.link, STRETCH), spacing=2, margins=(10, 8, 10, 4)), "card")
        self.setLayout(column(card))
        upcoming.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if (start := self._upcoming.start) is not None:
            self.text.setText(
                f"This starts from {start.name}, so it will not be evidence about this text alone."
            )
        self.setHidden(start is None)


class StartOffer(QWidget):
    def __init__(self, upcoming: NextRun) -> None:
        super().__init__()
        self._upcoming = upcoming
        self.link = button(
            f"Start from {GENERAL_ENGLISH}", lambda: upcoming.start_from(general_english()), "link"
        )
        self.setLayout(column(row(self.link, STRETCH), Text(_OFFER, "hint", wrap=True), spacing=0))
        upcoming.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        opened = self._upcoming.corpus
        self.setHidden(
            self._upcoming.start is not None or not (opened and suits_general_english(opened.corpus))
        )
