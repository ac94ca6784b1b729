"""The frame round a result: waiting, progress, failure, caveats, and what it is a result of."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGraphicsOpacityEffect, QWidget

from wordscope.analyses.corpora import TextNeeded
from wordscope.core.tasks import Progress
from wordscope.text.lookup import UnknownWord
from wordscope.ui.results.banner import Banner
from wordscope.ui.results.notes import ResultNotes
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, stack
from wordscope.ui.widgets.empty import EmptyState
from wordscope.ui.widgets.progress import ProgressRow

# As many buttons as fit across a side panel.
_MOST_OFFERS = 3
_MOST_LETTERS_OFFERED = 26
# Quicker work shows no progress, which would only flash.
_PATIENCE_MS = 300
_WIDEST_PROGRESS = 360
_FADED = 0.45


class ResultPane(QWidget):
    """Shows `content` while the query has an answer, and otherwise why it has none.

    The panel fills `content` when the query is `answered`. `correct(typed, word)` puts a close spelling in
    the place of an unknown word, and `update` asks again for the controls as they now stand.
    """

    def __init__(
        self,
        session: Session,
        query: Query[Any],
        content: QWidget,
        *,
        correct: Callable[[str, str], object] | None = None,
        update: Callable[[], object] | None = None,
        origin: bool = True,
        main: bool = False,
        secondary: bool = False,
    ) -> None:
        """`origin` names the model and corpus under the result. A `main` pane's first button stands out.

        A `secondary` pane leaves progress, failure and notes to another part, such as a `StartButton`.
        """
        super().__init__()
        self._query, self._content, self._correct, self._update = query, content, correct, update
        self._secondary = secondary
        self._invitation: tuple[str, str, tuple[Step, ...]] = "", "", ()
        # Said in the place of an answer that has nothing in it to show.
        self._instead: tuple[str, str, tuple[Step, ...]] | None = None
        self._slow = self._previewing = False
        # The next step after a failure, where there is a better one than trying again.
        self.remedy: Step | None = None
        self.message, self.progress = EmptyState("primary" if main else "chip"), ProgressRow()
        self.banner = Banner()
        self.notes = ResultNotes(origin)
        self.progress.setMaximumWidth(_WIDEST_PROGRESS)
        centred = row(STRETCH, self.progress, STRETCH, margins=(24, 0, 24, 0))
        centred.setStretch(1, 100)
        self._waiting = panel(column(STRETCH, centred, STRETCH), "")
        self._pages = stack(self.message, self._waiting, content)
        self.setLayout(column(self.banner, self._pages, self.notes, spacing=0, grows=self._pages))

        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._lose_patience)
        for bar in (self.progress, self.banner.progress):
            bar.cancelled.connect(query.stop)
        query.changed.connect(self._refresh)
        query.answered.connect(self._take_answer)
        session.current_changed.connect(query.dismiss)
        session.corpus_changed.connect(query.dismiss)
        self._take_answer()

    @property
    def showing(self) -> bool:
        """Whether the content is in view, rather than a message or progress."""
        return self._pages.currentWidget() is self._content

    def invite(self, title: str, detail: str = "", *steps: Step) -> None:
        """What to say whenever nothing has been asked."""
        self._invitation = title, detail, steps
        self._refresh()

    def explain(self, title: str, detail: str = "", *steps: Step) -> None:
        """What to say in the place of this answer, because it is empty."""
        self._instead = title, detail, steps
        self._refresh(answered=True)

    def show_content(self) -> None:
        """Take back `explain`, for an answer that is no longer empty."""
        self._instead = None
        self._refresh(answered=True)

    def preview(self) -> None:
        """The content holds the first part of the answer that is on its way, so show it."""
        self._previewing = True
        self._refresh()

    def _take_answer(self) -> None:
        self._instead, self._slow = None, False
        self._patience.stop()
        self.notes.show_result(None if self._secondary else self._query.answer)
        self._refresh(answered=True)

    def _lose_patience(self) -> None:
        self._slow = True
        self._refresh()

    def _refresh(self, answered: bool = False) -> None:
        query = self._query
        if self._secondary:
            self._refresh_quietly()
            return
        if not query.busy:
            self._slow = self._previewing = False
            self._patience.stop()
        elif not (self._slow or self._patience.isActive()):
            self._patience.start()
        if self._previewing:
            self.banner.hide()
            self._show_content(faded=False)
            return
        # Until the wait grows long, what is in view stays, unless it is the content of an answer now gone.
        if query.busy and not self._slow and not (query.answer is None and self.showing) and not answered:
            return
        progress = query.progress if self._slow else None
        if query.answer is not None and not isinstance(query.error, UnknownWord) and not self._instead:
            self._show_answer(progress)
            return
        self.banner.hide()
        self.notes.hide()
        if query.busy and not (self._instead and progress is None):
            self.progress.setVisible(progress is not None)
            if progress:
                self.progress.show_progress(progress)
            self._pages.setCurrentWidget(self._waiting)
        else:
            title, detail, steps = self._why_no_answer()
            self.message.show_message(title, detail, *steps)
            self._pages.setCurrentWidget(self.message)

    def _refresh_quietly(self) -> None:
        query = self._query
        self.notes.hide()
        if query.answer is None or self._instead:
            title, detail, steps = self._instead or self._invitation
            self.message.show_message(title, detail, *steps)
            self._pages.setCurrentWidget(self.message)
        else:
            self._show_content(faded=query.old)
        self._mark_old(query.old)

    def _mark_old(self, is_old: bool) -> None:
        if is_old:
            step = ("Update", self._update) if self._update and not self._query.busy else None
            self.banner.show_text("Old result: the choices have changed.", "label", step)
        else:
            self.banner.hide()

    def _show_answer(self, progress: Progress | None) -> None:
        query = self._query
        if progress:
            self.banner.show_progress(progress)
        elif query.problem:
            self.banner.show_text(query.problem, "danger", self._next_step())
        else:
            self._mark_old(query.old and not query.busy)
        self.notes.setVisible(not self.notes.is_empty)
        self._show_content(faded=query.old and (self._slow or not query.busy))

    def _show_content(self, faded: bool) -> None:
        fade(self._content, faded)
        self._pages.setCurrentWidget(self._content)

    def _why_no_answer(self) -> tuple[str, str, tuple[Step, ...]]:
        query, step = self._query, self._next_step()
        if isinstance(error := query.error, UnknownWord):
            offers = (
                word_offers(error.suggestions, partial(self._correct, error.typed)) if self._correct else ()
            )
            if offers:
                return "Unknown word", f"{error.reason} Did you mean:", offers
            return "Unknown word", str(error) + ("" if error.suggestions else " Try another word."), ()
        if isinstance(error, TextNeeded):
            detail = "A model holds no sentences. Open the documents that it was trained on."
            return "The text of this model is not here", detail, (step,) if step else ()
        if query.problem:
            return "No answer", query.problem, (step,) if step else ()
        if query.stopped and query.answer is None:
            return "Cancelled", "", (("Try again", query.retry),)
        return self._instead or self._invitation

    def _next_step(self) -> Step | None:
        return self.remedy or (("Try again", self._query.retry) if self._query.can_retry else None)


def fade(widget: QWidget, faded: bool) -> None:
    """The mark of an old result, for a part of it that stands outside its pane."""
    if faded != (widget.graphicsEffect() is not None):
        effect = QGraphicsOpacityEffect(widget, opacity=_FADED) if faded else None
        widget.setGraphicsEffect(effect)  # type: ignore[arg-type]


def word_offers(words: tuple[str, ...], choose: Callable[[str], object]) -> tuple[Step, ...]:
    """Buttons for the first few words that fit side by side."""
    offered: list[str] = []
    for word in words:
        if len(offered) < _MOST_OFFERS and len("".join(offered) + word) <= _MOST_LETTERS_OFFERED:
            offered.append(word)
    return tuple((word, partial(choose, word)) for word in offered)


def get_a_model(session: Session) -> Step:
    """The next step for a panel that has no model to ask."""
    if session.corpus is None:
        return "Open General English", partial(session.example_requested.emit, "general-english")
    return "Train", partial(session.training_requested.emit)
