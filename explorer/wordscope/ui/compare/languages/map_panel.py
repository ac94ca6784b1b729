"""Both languages on one map, before or after the rotation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from wordscope.analyses.maps.languages import View, language_map, with_selection
from wordscope.analyses.maps.word_map import Drawn, WordMap
from wordscope.comparison.alignment import Alignment
from wordscope.core.arrays import Longs
from wordscope.figures.map.dots import drawable
from wordscope.ui.compare.sides_map import SidesMap
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.form_fields import ChoiceBox
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import set_tip

BEFORE, AFTER = "before", "after"
_COUNTS = (100, 500, 1_500, 5_000, 20_000)
_FEWEST_PICKED = 3


class LanguagesMap(SidesMap):
    def __init__(self, session: Session, exports: Sequence[Step]) -> None:
        words, joined = ChoiceBox(), QCheckBox("Join translations")
        stage = Segmented("Rotation", {BEFORE: "Before", AFTER: "After"})
        super().__init__("Two languages", (words, stage, joined), exports, {joined: "Join"})
        self.words, self.joined, self.stage = words, joined, stage
        self.whole = self.status.add_link("Show the whole map", partial(self._pick, ()))
        self._alignment: Alignment | None = None
        self._selected: list[tuple[int, int]] = []
        self._picked: tuple[int, ...] = ()
        # Each view is laid out once, so that Before and After can be flicked between.
        self._maps: dict[View, WordMap] = {}
        # The one on view, without its selection.
        self._plain: WordMap | None = None
        self._layout = Query[WordMap](session.jobs, self)
        self._marking = Query[object](session.jobs, self)
        self._set_up_controls()
        for signal in (self.method.changed, stage.changed, words.activated, joined.toggled):
            signal.connect(self._refresh)
        self._layout.changed.connect(self._show_progress)
        self.picked.connect(self._pick_dots)

    def set_alignment(self, alignment: Alignment | None) -> None:
        self._alignment, self._maps, self._selected = alignment, {}, []
        self.stage.set_value(AFTER)
        self.stage.setVisible(alignment is not None and alignment.rotation is not None)
        self._layout.cancel()
        self._marking.cancel()
        if alignment is not None:
            self.show_message("Laying out the map…")
        self._pick(())

    def set_selected(self, words: list[tuple[int, int]]) -> None:
        self._selected = words
        if self._view in self._maps:
            self._refresh()

    def _set_up_controls(self) -> None:
        self.words.setAccessibleName("Words on the map")
        for count in _COUNTS:
            self.words.addItem(f"{count:,} each", count)
        self.words.setCurrentIndex(2)
        self.joined.setChecked(True)
        self.joined.setAccessibleName("Join translations")
        self.joined.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        set_tip(self.stage, "The source before and after its rotation.")

    @property
    def _view(self) -> View:
        return View(self.method.value, self.words.currentData(), self.stage.value == BEFORE, self._picked)

    def _pick_dots(self, dots: Longs) -> None:
        if (identities := self.canvas.scene.identities) is not None and len(dots) >= _FEWEST_PICKED:
            self._pick(tuple(identities[dots].tolist()))

    def _pick(self, identities: tuple[int, ...]) -> None:
        self._picked = identities
        self.whole.setVisible(bool(identities))
        self._refresh()

    def _refresh(self) -> None:
        alignment, view = self._alignment, self._view
        if alignment is None:
            return
        self._marking.cancel()
        if view not in self._maps:
            after = self._maps.get(replace(view, before=False))
            self._layout.run(
                lambda: drawable(language_map(alignment, view, after), 2 * view.words_each),
                stage="Laying out",
                finished=partial(self._keep, view),
            )
            return
        self._layout.cancel()
        work = partial(
            with_selection, self._maps[view], alignment, view, self._selected, self.joined.isChecked()
        )
        self._marking.run(work, finished=partial(self._show, self._maps[view]))

    def _keep(self, view: View, joint: WordMap) -> None:
        self._maps = {each: kept for each, kept in self._maps.items() if not each.picked} | {view: joint}
        self._refresh()

    def _show(self, plain: WordMap, drawn: Drawn) -> None:
        rearranged, self._plain = self.drawn is not None and plain is not self._plain, plain
        self.show_map(drawn, glide=True)
        if rearranged:
            self.canvas.fit()

    def _show_progress(self) -> None:
        self.status.show_activity(self._layout.progress)
        if self._layout.problem:
            self.show_message("No map", self._layout.problem, ("Try again", partial(self._pick, ())))
