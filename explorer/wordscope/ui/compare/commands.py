"""Serves the examples and the kept results of Compare. The workspace is built when first wanted."""

from functools import partial
from typing import TYPE_CHECKING, Any, Final, cast

from wordscope.ui.registry import Window
from wordscope.ui.runtime.examples import EXAMPLES
from wordscope.ui.runtime.lazy_widget import LazyWidget
from wordscope.ui.runtime.session import Session

if TYPE_CHECKING:
    from wordscope.ui.compare.workspace import CompareWorkspace

CHANGE: Final = "change"
LANGUAGES: Final = "languages"
_JOBS = {"compare": CHANGE, "align": LANGUAGES, "translate": LANGUAGES}


def add_compare_commands(session: Session, window: Window) -> None:
    slot = cast(LazyWidget, window.workspaces["compare"])

    def workspace() -> "CompareWorkspace":
        return cast("CompareWorkspace", slot.build())

    def open_example(key: str) -> None:
        if name := EXAMPLES[key].compare_mode:
            mode = workspace().show_mode(name)
            session.workspace_requested.emit("compare")
            mode.open_example()

    def open_panel(job: str) -> None:
        if job in _JOBS:
            workspace().show_mode(_JOBS[job])

    def show_kept(job: str, result: Any, with_project: bool) -> None:
        """Those that come with a project leave the mode as the project had it."""
        if not with_project:
            open_panel(job)
        result = session.project.with_open_models(result)
        workspace().mode(_JOBS[job]).show_kept(result)

    def restore_view(view: dict[str, Any]) -> None:
        if view.get("mode") == LANGUAGES or slot.content:
            workspace().show_mode(view.get("mode", CHANGE))

    session.example_requested.connect(open_example)
    session.analysis_requested.connect(open_panel)
    session.keep_view(
        "compare", lambda: {"mode": workspace().modes.value} if slot.content else {}, restore_view
    )
    for job in _JOBS:
        session.show_results(job, "compare", partial(show_kept, job))
