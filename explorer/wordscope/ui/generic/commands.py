"""Puts every analysis in the Model menu and the command search."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from wordscope.analyses import ANALYSES
from wordscope.ui.registry import PANELS
from wordscope.ui.runtime.actions import Action, ActionList
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.showing import bring_forward

if TYPE_CHECKING:
    from wordscope.ui.generic.panel import JobPanel


def add_analysis_commands(session: Session, window: QWidget) -> None:
    made: dict[str, JobPanel] = {}

    def open_panel(name: str) -> "JobPanel":
        from wordscope.ui.generic.panel import JobPanel

        if name not in made:
            made[name] = JobPanel(session, name, _title(name), window)
        bring_forward(made[name])
        return made[name]

    def go_to(name: str) -> None:
        action, tab = PANELS.get(name, ("", ""))
        if not (action and session.actions.run(action)):
            open_panel(name)
            return
        if tab:
            session.tab_requested.emit(tab)
        session.analysis_requested.emit(name)

    def actions() -> list[Action]:
        return [Action(name, _title(name), partial(go_to, name)) for name in sorted(ANALYSES)]

    session.result_requested.connect(lambda result: open_panel(result.request.name).show_result(result))
    session.actions.add(ActionList("analysis", "Analyses", "Model", actions, group=4))


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
