"""The settings of the next run, with the rarely used ones folded away."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QWidget

from wordscope.core.options import option, options_of
from wordscope.training.settings import (
    CBOW,
    HIERARCHICAL_SOFTMAX,
    NEGATIVE_SAMPLING,
    SKIP_GRAM,
    SOFTMAX,
    Settings,
)
from wordscope.ui.explore.next_run import FIXED_BY_START
from wordscope.ui.explore.start_panel import StartChoice, StartNote, StartOffer
from wordscope.ui.explore.training import Training
from wordscope.ui.explore.training_commands import SWEEP
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.fold import Fold
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.form import OptionsForm
from wordscope.ui.widgets.text import Text

_COMMON = ("architecture", "objective", "dimensions", "window", "epochs")
_FIRST_RARE = ("runs", "subwords")
_RARE = (*_FIRST_RARE, *(name for name in options_of(Settings) if name not in (*_COMMON, *_FIRST_RARE)))
_WORDING = {
    SKIP_GRAM: ("Skip-gram", "Each word predicts the words around it."),
    CBOW: ("CBOW", "The words around each word predict it."),
    NEGATIVE_SAMPLING: ("Negative", "Tells each true pair from a few random ones."),
    HIERARCHICAL_SOFTMAX: ("Hierarchical", "Finds each word by turns down a tree."),
    SOFTMAX: ("Softmax", "Scores every word. Slow unless they are few."),
}


@dataclass(frozen=True)
class _Shown(Settings):
    """In the window a seed is either typed, and then fixed, or left open."""

    seed: int | None = option(  # type: ignore[assignment]
        None,
        "Seed",
        "Auto gives each training a new one. Type one to repeat it.",
        kind=int,
        bounds=options_of(Settings)["seed"].bounds,
    )


class SettingsPanel(QWidget):
    def __init__(self, session: Session, training: Training) -> None:
        super().__init__()
        self._training = training
        self.common, self.rare = OptionsForm(Settings, _COMMON, _WORDING), OptionsForm(_Shown, _RARE)
        self._applies = Text("Edits apply to the next run", "hint")
        self.reset = button("Reset", training.next.reset, "link")
        self.reset.setAccessibleName("Reset the training settings")
        self._changes = Text(role="hint")
        self.start, self.start_note = StartChoice(session, training.next), StartNote(training.next)
        self.start_offer = StartOffer(training.next)
        self.sweep = button("Try several settings…", partial(session.actions.run, SWEEP), "link")
        more = panel(column(self.start, self.rare, row(self.sweep, STRETCH), spacing=12), "")
        self.fold = Fold("More settings", more, self._changes)
        self.setLayout(
            column(
                row(Text("Training", "title"), STRETCH, self._applies, self.reset),
                self.start_note,
                self.common,
                self.fold,
                self.start_offer,
                STRETCH,
                spacing=10,
                margins=(16, 14, 16, 6),
            )
        )
        for form in (self.common, self.rare):
            form.changed.connect(self._choose)
        follow(self, self._refresh, training.next.changed, training.state_changed)

    def _choose(self) -> None:
        self._training.next.choose(self.common.chosen() | self.rare.chosen())

    def _refresh(self) -> None:
        training, chosen = self._training, self._training.next.chosen
        defaults = replace(_Shown(**vars(training.next.defaults_for(chosen))), seed=None)
        for form in (self.common, self.rare):
            form.set_chosen(chosen)
            form.set_defaults(defaults)
            form.set_unused(
                [*training.next.settings.unused, *(FIXED_BY_START if training.next.start else ())]
            )
        changed = len(self.rare.chosen()) + bool(training.next.start)
        self._changes.setText(f"{changed} changed" if changed else "All at defaults")
        self._applies.setVisible(training.active)
        self.reset.setVisible(bool(chosen or training.next.start) and not training.active)
