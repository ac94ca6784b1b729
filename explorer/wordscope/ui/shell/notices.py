"""Messages that float over the top of the workspace. They move nothing and block nothing."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QCursor
from PySide6.QtWidgets import QLabel, QWidget

from wordscope.core.wording import shortened
from wordscope.ui.runtime.session import Notice, Session
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import row
from wordscope.ui.widgets.icons import icon
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.text import Text

_MOST_SHOWN = 3
_LONGEST = 900
_WIDEST = 620
# Under the top bar and a toolbar. At the foot they would hide sentences and scores, which have few rows.
_TOP = 96


class NoticeCard(QWidget):
    """It goes by itself once there has been time to read it, and to take up any offer. A problem waits."""

    dismissed = Signal(object)

    def __init__(self, notice: Notice, parent: QWidget) -> None:
        super().__init__(parent)
        self.notice = notice
        set_role(self, "problem" if notice.problem else "notice")
        mark = QLabel()
        mark.setPixmap((icon("warning", "danger") if notice.problem else icon("info", "accent")).pixmap(16))
        shown = shortened(notice.text, _LONGEST)
        self.text = Text(shown, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = row(mark, spacing=10, margins=(12, 8, 8, 8))
        line.addWidget(self.text, 1)
        if notice.button:
            self.button = button(notice.button[0], self._take_step, "link")
            line.addWidget(self.button)
        line.addWidget(icon_button("close", "Dismiss", self.dismiss))
        self.setLayout(line)
        self.timer = QTimer(self, interval=(10_000 if notice.button else 4000) + 50 * len(shown))
        self.timer.timeout.connect(self._expire)
        if not notice.problem:
            self.timer.start()

    @property
    def natural_width(self) -> int:
        longest = max(map(self.text.fontMetrics().horizontalAdvance, self.text.text().split("\n")))
        return self.sizeHint().width() - self.text.sizeHint().width() + longest + 8

    def dismiss(self) -> None:
        self.dismissed.emit(self)

    def _expire(self) -> None:
        """It stays while it is in use, and an offer also while the user is in another window."""
        pointed_at = self.rect().contains(self.mapFromGlobal(QCursor.pos()))
        in_use = pointed_at or self.isAncestorOf(self.window().focusWidget())
        if not (in_use or (self.notice.button and not self.isActiveWindow())):
            self.dismiss()

    def _take_step(self) -> None:
        self.dismiss()
        if self.notice.button:
            self.notice.button[1]()


class Notices(QObject):
    def __init__(self, session: Session, area: QWidget) -> None:
        super().__init__(area)
        self._area = area
        self.cards: list[NoticeCard] = []
        session.noticed.connect(self._show)
        area.installEventFilter(self)

    def dismiss_all(self) -> None:
        for card in list(self.cards):
            self._remove(card)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._arrange()
        return False

    def _show(self, notice: Notice) -> None:
        for repeat in [card for card in self.cards if card.notice.text == notice.text]:
            self._remove(repeat)
        if len(self.cards) >= _MOST_SHOWN:
            self._remove(min(self.cards, key=lambda card: card.notice.problem))
        card = NoticeCard(notice, self._area)
        card.dismissed.connect(self._remove)
        self.cards.append(card)
        card.show()
        self._arrange()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(card, notice.text))

    def _remove(self, card: NoticeCard) -> None:
        if card in self.cards:
            self.cards.remove(card)
            card.hide()
            card.deleteLater()
            self._arrange()

    def _arrange(self) -> None:
        top = _TOP
        for card in self.cards:
            width = min(card.natural_width, _WIDEST, self._area.width() - 32)
            height = card.heightForWidth(width)
            card.setGeometry((self._area.width() - width) // 2, top, width, height)
            card.raise_()
            top += height + 8
