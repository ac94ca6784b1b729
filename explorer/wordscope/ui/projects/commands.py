"""Adds the commands for projects, kept results, word lists and corpora to the window."""

from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from wordscope.projects.sources import Record, paths_of, preparation_of
from wordscope.ui.projects.files import RECENT, ProjectFiles
from wordscope.ui.projects.results import show_result
from wordscope.ui.runtime.actions import Action, ActionList
from wordscope.ui.runtime.preferences import recent_actions
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.dialogs import ask_name
from wordscope.ui.widgets.showing import bring_forward

_PROJECTS = "File > Projects"


def add_project_commands(session: Session, window: QWidget) -> None:
    files = ProjectFiles(session, window)

    def show_dialog(name: str, *more: object) -> None:
        kind = resolve_name(f"wordscope.ui.projects.{name}")
        dialog = next(filter(kind.isVisible, window.findChildren(kind)), None) or kind(session, window, *more)
        bring_forward(dialog)

    def has_earlier_work() -> bool:
        return bool(session.earlier_work.value)

    def resume() -> None:
        files.resume(session.earlier_work.value[0])

    def can_find() -> bool:
        return bool(files.missing) and not any(each.training for each in session.models)

    earlier = partial(show_dialog, "earlier_work:EarlierWorkDialog", files)
    results = partial(show_dialog, "results_dialog:ResultsDialog")
    lists = partial(show_dialog, "word_lists_dialog:WordListsDialog")
    recent = partial(recent_actions, session.preferences, RECENT, files.open)
    session.project_requested.connect(files.open)
    session.kept_result_requested.connect(partial(show_result, session, window))
    session.close_guards.append(files.may_quit)
    session.actions.add(
        Action("project.save", "Save project", files.save, "File", "Ctrl+S", group=5),
        Action("project.new", "New project", files.new, _PROJECTS, "Ctrl+N", group=5),
        Action("project.open", "Open project…", files.ask, _PROJECTS, "Ctrl+Shift+O", group=5),
        ActionList("project.recent", "Recent projects", _PROJECTS, recent, group=5),
        Action("project.continue", "Continue where you left off", resume, enabled=has_earlier_work),
        Action("project.earlier", "Earlier work…", earlier, _PROJECTS, group=5),
        Action("project.save_as", "Save project as…", files.save_as, _PROJECTS, group=5),
        Action("project.find", "Find missing files…", files.find_missing, enabled=can_find),
        Action("results.show", "Kept results…", results, "View", "Ctrl+R", group=3),
        Action("lists.edit", "Word lists…", lists, "View", "Ctrl+L", group=3),
        ActionList("text.corpora", "Corpora", "File", partial(_corpus_actions, session, window), group=-2),
    )


def _corpus_actions(session: Session, window: QWidget) -> list[Action]:
    project = session.project

    def choice(text: Record) -> Action:
        provenance, recipe = preparation_of(text)
        title = ", ".join(filter(None, (text["name"], recipe.where)))
        load = partial(session.corpus_requested.emit, tuple(map(Path, provenance.paths)), recipe)
        return Action(
            "|".join(paths_of(text)), title, load, checked=lambda: is_open() and text is project.texts[-1]
        )

    def is_open() -> bool:
        return session.corpus is not None

    def rename() -> None:
        opened = session.corpus
        if opened and (name := ask_name(window, "Rename corpus", "Name of the corpus", opened.corpus.name)):
            session.set_corpus(opened, name)

    def remove() -> None:
        project.remove_open_text()
        session.corpus_changed.emit()

    return [
        *map(choice, reversed(project.texts)),
        Action("rename", "Rename the open corpus…", rename, enabled=is_open),
        Action(
            "remove", "Take the open corpus out of the project", remove, enabled=lambda: project.text_wanted
        ),
    ]
