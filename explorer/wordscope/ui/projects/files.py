"""Saves the open project, and puts another in its place: a new one, one from a file, or earlier work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from wordscope.core.tasks import Task
from wordscope.core.wording import counted
from wordscope.projects.autosave import Autosave, EarlierWork, Resumed, earlier_work, resume_work
from wordscope.projects.contents import OpenedProject, describe, missing_from, rebuild, refusing_damage
from wordscope.projects.manifest import SUFFIX
from wordscope.projects.project import Project
from wordscope.projects.project_file import open_project, relocated, save_project, stamp_of
from wordscope.projects.sources import Record
from wordscope.ui.projects.autosaver import Autosaver
from wordscope.ui.projects.results import show_last_results
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.preferences import remember_path
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.activity import Activity
from wordscope.ui.widgets.dialogs import (
    SAVE_ELSEWHERE,
    ask_folder,
    ask_open_paths,
    ask_save_path,
    ask_to_replace,
    confirm,
)

RECENT: Final = "projects/recent"

_SAVE, _LATER, _DISCARD = "Save project", "Keep for later", "Don’t save"


class ProjectFiles(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._activity = Activity.of(session, window)
        self._autosaver = Autosaver(session, self)
        # A file is being written or read. Both start from the open project, so only one goes on at a time.
        self.busy = False
        self._saving = self._quit_after = False
        # What the open project needs and was not found.
        self.missing: tuple[Path, ...] = ()
        self.list_earlier_work()

    def list_earlier_work(self) -> None:
        self._session.jobs.start(earlier_work, finished=self._offer, owner=self)

    def _offer(self, found: list[EarlierWork]) -> None:
        self._session.earlier_work.set(tuple(found))

    def save(self, then: Callable[[], object] | None = None) -> None:
        project = self._session.project
        if project.path and stamp_of(project.path) not in (None, project.stamp):
            self._write(ask_to_replace(self._window, "project", project.path, self._ask_where), then)
        else:
            self._write(project.path or self._ask_where(), then)

    def save_as(self) -> None:
        self._write(self._ask_where(), None)

    def new(self) -> None:
        self._leave(partial(self._swap, Resumed(OpenedProject(Project(), (), ()), Autosave(), False)))

    def ask(self) -> None:
        for path in ask_open_paths(self._window, "Open a project", f"Wordscope projects (*{SUFFIX})")[:1]:
            self.open(path)

    def open(self, path: Path) -> None:
        self._leave(partial(self._read, path.name, partial(_opened, path), ("Open another…", self.ask)))

    def resume(self, work: EarlierWork) -> None:
        others = "Earlier work…", partial(self._session.actions.run, "project.earlier")
        self._leave(partial(self._read, work.title, partial(resume_work, work), others))

    def find_missing(self) -> None:
        project = self._session.project
        self.missing = missing_from(project)
        if self.busy or not self.missing or any(each.training for each in project.models):
            return
        lost = self.missing[0]
        title = f"Where is {lost.name}?"
        if lost.suffix[1:].isalnum():
            found = next(iter(ask_open_paths(self._window, title)), None)
        else:
            found = ask_folder(self._window, title)
        if found:
            self._session.read_views()
            tree = relocated(describe(project), lost, found.absolute())
            work = partial(_rebuilt, tree, project.path, project.stamp)
            self._read(found.name, work, ("Find…", self.find_missing), True)

    def may_quit(self) -> bool:
        """Work that is kept needs no question. A save is waited for, and then quitting begins again."""
        if self._saving:
            self._quit_after = True
            return False
        if not (problem := self._autosaver.flush()) or not self._session.modified.value:
            return True
        question = f"Wordscope cannot keep your work for next time. {problem}"
        answer = confirm(self._window, "Quit", question, _SAVE, _DISCARD)
        if answer == _SAVE:
            self.save(self._window.close)
        return answer == _DISCARD

    def _ask_where(self) -> Path | None:
        project = self._session.project
        name = project.name or (project.corpus.corpus.name if project.corpus else "Project")
        return ask_save_path(self._window, _SAVE, name, {"Wordscope project": SUFFIX})

    def _write(self, path: Path | None, then: Callable[[], object] | None) -> None:
        if path is None or self._refuse_if_busy():
            return
        session, project = self._session, self._session.project
        session.read_views()
        tree = describe(project)
        contents = self._autosaver.contents(tree)

        def finished(stamp: str | None) -> None:
            quitting = self._quit_after
            unfinished()
            project.path, project.stamp = path.absolute(), stamp
            self._autosaver.mark_saved(contents)
            remember_path(session.preferences, RECENT, project.path)
            session.project_saved.emit()
            session.notify(f"Saved {path}")
            if step := self._window.close if quitting else then:
                step()

        def unfinished() -> None:
            self.busy = self._saving = self._quit_after = False

        self.busy = self._saving = True
        work, again = partial(save_project, tree, path), (SAVE_ELSEWHERE, self.save_as)
        self._activity.start(f"Saving {path.name}", work, finished, again, unfinished=unfinished)

    def _refuse_if_busy(self) -> bool:
        if self.busy:
            self._session.notify("A project is being opened or saved. Try again when that is done.", True)
        return self.busy

    def _leave(self, then: Callable[[bool], object]) -> None:
        """`then` is told whether the user gave up the unsaved changes."""
        if self._refuse_if_busy():
            return
        answer: str | None = _LATER
        if self._autosaver.is_modified():
            name = self._session.project.name
            question = f"“{name}” has unsaved changes." if name else "Your work is not saved as a project."
            answer = confirm(self._window, "Close this project", question, _SAVE, _LATER, _DISCARD)
        if answer == _SAVE:
            self.save(partial(then, False))
        elif answer:
            then(answer == _DISCARD)

    def _read(
        self,
        name: str,
        work: Callable[[], Task[Resumed]],
        next_step: Step,
        given_up: bool,
    ) -> None:
        """The open project stays until the other has been read, so a damaged file costs nothing."""

        def finished(resumed: Resumed) -> None:
            unfinished()
            self._swap(resumed, given_up)

        def unfinished() -> None:
            self.busy = False

        self.busy = True
        self._activity.start(f"Opening {name}", work, finished, next_step, unfinished=unfinished)

    def _swap(self, resumed: Resumed, given_up: bool) -> None:
        session, opened = self._session, resumed.opened
        session.loading_cancel_requested.emit()
        session.closing.emit()
        discard = given_up or not self._autosaver.is_modified()
        if not discard and (problem := self._autosaver.flush()):
            resumed.release()
            session.notify(f"Your work stays open, because it cannot be kept for later. {problem}", True)
            return
        self._autosaver.end(discard=discard)
        session.open_project(opened.project)
        self._autosaver.begin(resumed.autosave, modified=resumed.modified)
        self.missing = opened.missing
        if path := opened.project.path:
            remember_path(session.preferences, RECENT, path)
        self._report(resumed)
        show_last_results(session, self._window, quietly=bool(opened.missing))
        self.list_earlier_work()

    def _report(self, resumed: Resumed) -> None:
        session, opened = self._session, resumed.opened
        if opened.notices:
            session.notify("\n".join(opened.notices), problem=True)
        if opened.missing:
            others = len(opened.missing) - 1
            more = f", or {counted(others, 'other')} that this project uses" if others else ""
            text = f"Wordscope cannot find {opened.missing[0]}{more}."
            session.notify(text, problem=True, button=("Find…", self.find_missing))
        path, own = opened.project.path, resumed.autosave.folder
        for work in session.earlier_work.value:
            if path and work.file == path and work.precious and work.folder != own and not resumed.modified:
                text = f"This project has changes from {work.when} that were not saved."
                session.notify(text, button=("Continue with them", partial(self.resume, work)))
                break


def _opened(path: Path) -> Task[Resumed]:
    return Resumed((yield from open_project(path)), Autosave(), False)


def _rebuilt(tree: Record, path: Path | None, stamp: str | None) -> Task[Resumed]:
    with refusing_damage("The project"):
        opened = yield from rebuild(tree)
    opened.project.path, opened.project.stamp = path, stamp
    return Resumed(opened, Autosave(), True)
