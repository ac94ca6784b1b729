"""The main window: the top bar, one workspace at a time, and the status line."""

from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QByteArray, QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from wordscope.ui import registry
from wordscope.ui.explore.workspace import ExploreWorkspace
from wordscope.ui.runtime.lazy_widget import LazyWidget, build_lazy_widgets, remember_splitters
from wordscope.ui.runtime.session import Session
from wordscope.ui.runtime.text_size import SMALLEST_WINDOW, is_enlarged
from wordscope.ui.shell.commands import add_window_commands, chosen_theme
from wordscope.ui.shell.notices import Notices
from wordscope.ui.shell.open_paths import PathOpener
from wordscope.ui.shell.top_bar import TopBar
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, rule, stack
from wordscope.ui.widgets.icons import app_icon, recolour_icons
from wordscope.ui.widgets.style import on_theme_change, use_theme
from wordscope.ui.widgets.text import Text
from wordscope.ui.workarounds import define_classes

_FIRST_SIZE, _TITLE_BAR = QSize(1440, 900), QSize(0, 32)


class MainWindow(QMainWindow):
    """It is built with only what its first picture needs. `completion` adds the rest."""

    def __init__(self, session: Session) -> None:
        use_theme(chosen_theme(session))
        super().__init__()
        self.session = session
        self.restart_wanted = False
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        # At a large text size the smallest window may not fit, and its status line would be off the screen.
        self.setMinimumSize(SMALLEST_WINDOW.boundedTo(self._room()) if is_enlarged() else SMALLEST_WINDOW)
        self.explore = ExploreWorkspace(session)
        self.workspaces: dict[str, QWidget] = {"explore": self.explore}
        self.titles = {"explore": "Explore"}
        for name, (title, part) in registry.WORKSPACES.items():
            self.workspaces[name], self.titles[name] = LazyWidget(session, part), title
        self._stack = stack(*self.workspaces.values())
        self.top_bar = TopBar(session, self.titles, self)
        self.status, self.preparing = Text(role="status"), Text(role="hint")
        self._status_line = status_line = panel(
            row(self.status, STRETCH, self.preparing, margins=(16, 0, 16, 0))
        )
        status_line.setFixedHeight(23)
        self._page = page = panel(column(self.top_bar, rule(), self._stack, rule(), status_line, spacing=0))
        self.setCentralWidget(page)
        # Otherwise the first button would wear the focus ring before a key is pressed.
        page.setFocus()
        self.notices = Notices(session, page)
        for request in (session.paths_requested, session.example_requested, session.model_requested):
            request.connect(self._leave_learn)
        PathOpener(session, self)
        add_window_commands(session, self)

        self.top_bar.workspaces.changed.connect(self.show_workspace)
        session.workspace_requested.connect(self.show_workspace)
        for signal in (session.status.changed, session.preparing.changed, session.loading.changed):
            signal.connect(self._show_status)
        for signal in (
            session.current_changed,
            session.models_changed,
            session.modified.changed,
            session.project_saved,
        ):
            signal.connect(self._show_title)
        self._was_full_screen = False
        session.presenting.changed.connect(self._show_presenting)
        on_theme_change(self._recolour)
        session.keep_view("window", self._view, self._restore_view)
        self._show_title()
        self._restore_geometry()

    def completion(self) -> Iterator[None]:
        """Add the features and build the panels of Explore, pausing after each to keep the window alive."""
        for feature in registry.FEATURES:
            resolve_name(feature)(self.session, self)
        yield from build_lazy_widgets(self.explore.welcome)
        yield from define_classes()
        yield from self.explore.completion()

    def show_workspace(self, name: str) -> None:
        if name in self.workspaces:
            self.top_bar.workspaces.set_value(name)
            self._page.setFocus()
            self._stack.setCurrentWidget(self.workspaces[name])
            self._show_status()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_paths(event.mimeData()):
            # A move would let the file manager delete the originals.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.explore.welcome.show_drop_ready(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.explore.welcome.show_drop_ready(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.explore.welcome.show_drop_ready(False)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.session.paths_requested.emit(_local_paths(event.mimeData()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.session.selection.back()
        elif event.button() == Qt.MouseButton.ForwardButton:
            self.session.selection.forward()
        else:
            self._page.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.notices.dismiss_all()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        # Should a guard raise, the window stays open with its models.
        event.ignore()
        session = self.session
        session.closing.emit()
        if not all(guard() for guard in session.close_guards):
            return
        event.accept()
        session.closed.emit()
        session.presenting.set(False)
        session.preferences.setValue("geometry", self.saveGeometry())
        remember_splitters(session, self)
        session.preferences.sync()
        session.jobs.cancel_all()

    def _leave_learn(self) -> None:
        """Learn would show nothing of a text or a model that is opened."""
        if self.top_bar.workspaces.value == "learn":
            self.show_workspace("explore")

    def _view(self) -> dict[str, Any]:
        selection = self.session.selection
        return {
            "workspace": self.top_bar.workspaces.value,
            "word": selection.word,
            "second": selection.second,
        }

    def _restore_view(self, view: dict[str, Any]) -> None:
        self.show_workspace(view.get("workspace", "explore"))
        for word in (view.get("word"), view.get("second")):
            if isinstance(word, str):
                self.session.selection.select_second(word)

    def _restore_geometry(self) -> None:
        saved = self.session.preferences.value("geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            self.resize(_FIRST_SIZE.boundedTo(self._room()))

    def _room(self) -> QSize:
        return self.screen().availableSize() - _TITLE_BAR

    def _show_presenting(self) -> None:
        presenting = self.session.presenting.value
        for bar in (self.top_bar, self._status_line):
            bar.setVisible(not presenting)
        if presenting:
            self.notices.dismiss_all()
            self._was_full_screen = self.isFullScreen()
        if self.isFullScreen() != (presenting or self._was_full_screen):
            self.toggle_full_screen()

    def _show_status(self) -> None:
        lines = self.session.status.value
        self.status.setText(lines.get(self.top_bar.workspaces.value) or lines.get("explore", ""))
        loading = self.session.loading.value
        self.preparing.setText(self.session.preparing.value or (f"{loading.stage}…" if loading else ""))

    def _show_title(self) -> None:
        session, opened = self.session, self.session.current
        names = [name for name in (session.project.name, opened and opened.title) if name]
        if session.modified.value if session.project.path else opened and not opened.saved:
            names[0] += " (not saved)"
        self.setWindowTitle(" – ".join([*names, "Wordscope"]))

    def _recolour(self) -> None:
        recolour_icons()
        self.top_bar.search.recolour()


def _local_paths(dragged: QMimeData) -> tuple[Path, ...]:
    return tuple(Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile())
