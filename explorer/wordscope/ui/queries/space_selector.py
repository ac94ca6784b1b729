"""Chooses which vectors stand for the words, in every panel."""

from wordscope.training.model import INPUT, SPACE_MEANINGS, SPACE_NAMES
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import set_tip


class SpaceSelector(Segmented):
    def __init__(self, session: Session) -> None:
        super().__init__("Vectors", SPACE_NAMES)
        self._session = session
        self.changed.connect(session.set_space)
        session.vectors_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        model = self._session.model
        why_not = model.why_only_input if model else "Train or open a model first."
        self.set_value(self._session.space)
        for space, meaning in SPACE_MEANINGS.items():
            if why_not and space != INPUT:
                self.set_available(space, why_not)
            else:
                self.set_available(space, None)
                set_tip(self.buttons[space], meaning)
