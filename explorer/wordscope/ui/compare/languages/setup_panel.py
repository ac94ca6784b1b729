"""Which two models to align, and how."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QRadioButton, QWidget

from wordscope.comparison.parallel import trained_together
from wordscope.figures.fonts import MEDIUM, font
from wordscope.projects.open_items import OpenModel
from wordscope.ui.compare.languages.pairs_box import PairsBox
from wordscope.ui.compare.model_pair import ModelPair
from wordscope.ui.results.start_button import StartButton
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule
from wordscope.ui.widgets.text import Text, set_tip

_INDENT = (22, 0, 0, 0)


class SetupPanel(QWidget):
    def __init__(
        self,
        session: Session,
        query: Query[Any],
        align: Callable[[], object],
        train: Callable[[], object],
    ) -> None:
        super().__init__()
        self.models = ModelPair(session, ("Source", "Target"))
        self.swap = icon_button("swap", "Swap source and target", self.models.swap)
        self.parallel, self.rotate = QRadioButton("Parallel text"), QRadioButton("Dictionary")
        self.train = button("Train on two files…", train, "link")
        self.pairs = PairsBox(session, "Pairs to fit on", "The shared words", lambda: self.models.chosen)
        self.refine = QCheckBox("Refine on mutual neighbours")
        self.refine.setFont(font(12))
        set_tip(self.refine, "Fit again, adding the common words that now translate each other.")
        self.start = StartButton(query, "Align", align)
        self.notes = Text(role="hint", wrap=True)
        # The mode places these under the accuracy, which they would otherwise push off a small screen.
        self.notes.setContentsMargins(16, 0, 16, 16)
        self.notes.hide()
        self._fitting = panel(column(self.pairs, self.refine, margins=(22, 2, 0, 0)), role="")
        self._training = panel(row(self.train, STRETCH, margins=_INDENT), role="")
        models = column(
            row(Text("Models", "title"), STRETCH, self.swap), self.models, margins=(16, 12, 16, 16)
        )
        method = column(
            Text("Alignment", "title"),
            _choice(
                self.parallel,
                "Trained together on translated sentences. Needs no dictionary.",
                self._training,
            ),
            _choice(self.rotate, "Rotates the source onto the target from known word pairs.", self._fitting),
            self.start,
            spacing=12,
            margins=(16, 14, 16, 16),
        )
        self.setLayout(column(models, rule(), method, spacing=0))
        self.rotate.toggled.connect(self._show_method)
        self.rotate.setChecked(True)
        self._suited: tuple[OpenModel, OpenModel] | None = None
        self.models.changed.connect(self._suit_method)
        session.models_changed.connect(self._suit_method)
        self._suit_method()

    def choose(self, source: OpenModel, target: OpenModel, *, rotate: bool) -> None:
        self.models.choose(source, target)
        self._suited = source, target
        (self.rotate if rotate else self.parallel).setChecked(True)

    def _suit_method(self) -> None:
        """A rotation would only spoil the two sides of a parallel text, and any others need one."""
        if (chosen := self.models.chosen) and set(chosen) != set(self._suited or ()):
            self._suited = chosen
            (self.parallel if trained_together(chosen[0].model, chosen[1].model) else self.rotate).click()

    def _show_method(self) -> None:
        self._fitting.setVisible(self.rotate.isChecked())
        self._training.setVisible(not self.rotate.isChecked())


def _choice(radio: QRadioButton, meaning: str, details: QWidget) -> QLayout:
    radio.setFont(font(13, MEDIUM))
    radio.setAccessibleDescription(meaning)
    radio.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    set_tip(radio, meaning)
    hint = panel(row(Text(meaning, "hint", wrap=True), margins=_INDENT), role="")
    hint.hide()
    radio.toggled.connect(hint.setVisible)
    return column(radio, hint, details, spacing=4)
