"""The form of a request: its inputs, then its options."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wordscope.analyses.binding import Binder
from wordscope.analyses.request import Request, inputs_of, overrides_of
from wordscope.analyses.result import Result
from wordscope.core.options import options_of
from wordscope.core.tasks import Task
from wordscope.training.model import SPACE_MEANINGS, SPACE_NAMES, Model
from wordscope.ui.generic.inputs import InputField, input_field
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column, panel
from wordscope.ui.widgets.fold import Fold
from wordscope.ui.widgets.form import OptionsForm

_OPTIONS_IN_VIEW = 3
_WORDING = {space: (name, SPACE_MEANINGS[space]) for space, name in SPACE_NAMES.items()}


class RequestForm(QWidget):
    changed = Signal()
    entered = Signal()

    def __init__(self, session: Session, kind: type[Request[Any]]) -> None:
        super().__init__()
        self.inputs = {name: input_field(session, declared) for name, declared in inputs_of(kind).items()}
        names = list(options_of(kind))
        self.options = OptionsForm(kind, names[:_OPTIONS_IN_VIEW], _WORDING)
        groups = [(kind, names[_OPTIONS_IN_VIEW:])]
        for settings_class in (each.settings_class for each in overrides_of(kind).values()):
            groups.append(
                (settings_class, [name for name in options_of(settings_class) if name not in names])
            )
        self.folded = [OptionsForm(owner, listed, _WORDING) for owner, listed in groups if listed]
        layout = column(*self.inputs.values(), self.options, spacing=14)
        if self.folded:
            layout.addWidget(Fold("More options", panel(column(*self.folded, spacing=12), "")))
        self.setLayout(layout)
        for field in self.inputs.values():
            field.changed.connect(self._follow)
            field.entered.connect(self.entered)
        for form in self._forms:
            form.changed.connect(self.changed)
        self._follow()

    @property
    def values(self) -> dict[str, Any]:
        """By name, as the job's Python function takes them."""
        chosen = {name: value for form in self._forms for name, value in form.chosen().items()}
        return chosen | {name: field.value for name, field in self.inputs.items()}

    def show_request(self, request: Request[Any]) -> None:
        for name, field in self.inputs.items():
            field.set_value(getattr(request, name))
        declared = options_of(request)
        chosen = {name: getattr(request, name) for name in declared}
        chosen = {name: value for name, value in chosen.items() if value != declared[name].default}
        for name in overrides_of(type(request)):
            chosen |= getattr(request, name)
        for form in self._forms:
            form.set_chosen(chosen)

    @property
    def missing(self) -> Iterator[InputField]:
        return (each for each in self.inputs.values() if each.declared.required and each.value is None)

    @property
    def _forms(self) -> list[OptionsForm]:
        return [self.options, *self.folded]

    def _follow(self) -> None:
        model = next((each.value for each in self.inputs.values() if isinstance(each.value, Model)), None)
        for field in self.inputs.values():
            field.set_vocabulary(model.vocabulary if model else None)
        self.changed.emit()


def run_job(kind: type[Request[Any]], values: dict[str, Any]) -> Task[Result]:
    """The values take the same road as those of a command or a Python call."""
    request = yield from Binder(values).request(kind)
    result: Result = yield from request.run()
    return result
