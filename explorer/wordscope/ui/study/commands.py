"""Serves the kept results and the commands of Study. The workspace is built when first wanted."""

from functools import partial
from typing import TYPE_CHECKING, Any, Final, cast

from wordscope.ui.registry import Window
from wordscope.ui.runtime.actions import STUDY_WORD, Action
from wordscope.ui.runtime.lazy_widget import LazyWidget
from wordscope.ui.runtime.session import Session

if TYPE_CHECKING:
    from wordscope.ui.study.workspace import StudyWorkspace

WORD: Final = "word"
SCALE: Final = "scale"
DOCUMENTS: Final = "documents"
# The page that shows each job.
JOBS: Final = {
    "uses": WORD,
    "differences": WORD,
    "scale": SCALE,
    "documents": DOCUMENTS,
    "grow": DOCUMENTS,
    "passages": DOCUMENTS,
}


def add_study_commands(session: Session, window: Window) -> None:
    slot = cast(LazyWidget, window.workspaces["study"])
    # Whether the open project stored the controls.
    restored = False

    def workspace() -> "StudyWorkspace":
        return cast("StudyWorkspace", slot.build())

    def open_panel(job: str) -> None:
        if job in JOBS:
            workspace().show_page(JOBS[job]).reveal(job)

    def study_word() -> None:
        workspace().show_page(WORD)
        workspace().word.take_selection()
        session.workspace_requested.emit("study")

    def show_kept(job: str, result: Any, with_project: bool) -> None:
        """Those that come with a project leave the controls as it had them, and those ask again."""
        if not (with_project and restored):
            open_panel(job)
            workspace().show_kept(result)
        elif job == "differences":
            workspace().word.differences.take(result)

    def restore_view(view: dict[str, Any]) -> None:
        nonlocal restored
        restored = bool(view)
        if view or slot.content:
            workspace().restore(view)

    def has_word() -> bool:
        return session.selection.word is not None

    session.analysis_requested.connect(open_panel)
    session.keep_view("study", lambda: workspace().state() if slot.content else {}, restore_view)
    session.actions.add(
        Action(STUDY_WORD, "Study the selected word", study_word, "Model", "", has_word, group=4)
    )
    for job in JOBS:
        session.show_results(job, "study", partial(show_kept, job))
