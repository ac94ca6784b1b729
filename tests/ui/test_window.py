import os
from collections import Counter

import pytest
from PySide6.QtCore import QMimeData, QPointF, QProcess, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QSplitter,
    QWidget,
)

from tests.ui.fixtures import wait_until
from wordscope.core.tasks import finish
from wordscope.storage.model_writer import save_model
from wordscope.ui.runtime.actions import Action
from wordscope.ui.runtime.faults import FaultReporter
from wordscope.ui.runtime.session import Session
from wordscope.ui.shell.help import HelpWindow
from wordscope.ui.shell.restart import continue_after_restart, start_again
from wordscope.ui.shell.window import MainWindow
from wordscope.ui.widgets.style import current_theme, use_theme


def drop(window, *paths):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    how = (Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, dragged, Qt.MouseButton.LeftButton)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(300, 300), *how, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(window, event)
    return event.dropAction()


def notices(window):
    return [card.notice.text for card in window.notices.cards]


def test_a_drop_opens_text_as_the_corpus_and_vectors_as_a_model(
    window, session, settle, tiny_model, tmp_path
):
    (tmp_path / "pets.txt").write_text("the cat sat on the mat\n" * 20)
    finish(save_model(tiny_model, tmp_path / "vectors.txt"))
    assert drop(window, tmp_path / "pets.txt", tmp_path / "vectors.txt") == Qt.DropAction.CopyAction
    settle()
    assert session.corpus.corpus.tokens_read == 120
    assert session.model.vocabulary.words == tiny_model.vocabulary.words
    assert not window.explore.welcome.isVisible()


def test_text_that_cannot_be_read_says_why_and_keeps_the_open_corpus(window, session, settle, tmp_path):
    session.example_requested.emit("toy")
    settle()
    drop(window, tmp_path / "<b>gone.txt")
    settle()
    (card,) = window.notices.cards
    assert "<b>gone.txt" in card.text.text()
    assert card.button.text() == "Open other documents…"
    assert session.corpus.corpus.name == "Toy sentences"


@pytest.mark.parametrize("place", range(5))
def test_every_example_in_the_menu_is_served(window, session, place):
    wait_until(lambda: not session.jobs.busy)
    [each for each in session.actions.available() if each.title.startswith("Examples: ")][place].run()
    assert session.jobs.busy


def test_loading_can_be_cancelled(window, session, settle):
    window.explore.welcome.tiles["state-of-the-union"].click()
    loading = window.explore.welcome.loading
    assert loading.isVisible()
    loading.cancel_button.click()
    settle()
    assert not loading.isVisible()
    assert session.corpus is None


def test_one_action_reaches_its_menu_and_its_shortcut(window, session, qtbot):
    runs, allowed = [], [True]
    session.actions.add(Action("trial", "R&D", lambda: runs.append(1), "View", "Ctrl+F9", lambda: allowed[0]))
    menu = window.top_bar.menu_bar.menus["View"]
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().startswith("R&&D")).trigger()
    qtbot.keyClick(window, Qt.Key.Key_F9, Qt.KeyboardModifier.ControlModifier)
    allowed[0] = False
    qtbot.keyClick(window, Qt.Key.Key_F9, Qt.KeyboardModifier.ControlModifier)
    assert len(runs) == 2


def test_help_lists_every_shortcut_and_none_is_used_twice(window, session):
    for name in window.workspaces:
        window.show_workspace(name)
    session.actions.run("help.shortcuts")
    keys = Counter(keys for _, keys in window.findChild(HelpWindow).shortcuts.rows)
    assert len(keys) > 15
    assert max(keys.values()) == 1


def test_every_control_has_a_name(window, session, tiny_model, settle):
    session.add_model(tiny_model)
    for name in window.workspaces:
        window.show_workspace(name)
        settle()
    controls = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
    unnamed = [
        (each, each.parent(), each.parent().parent())
        for each in window.findChildren(QWidget)
        if isinstance(each, controls)
        and not isinstance(each, QHeaderView)
        and not isinstance(each.parent(), controls)
        and each.window() is window
        and not each.isHidden()
        and not each.objectName().startswith("qt_")
        and not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ]
    assert unnamed == []


@pytest.mark.parametrize("name", ["explore", "corpus", "compare", "learn"])
def test_the_tab_key_goes_round_every_workspace(window, session, settle, qtbot, tiny_model, name):
    session.example_requested.emit("toy")
    session.add_model(tiny_model)
    window.show_workspace(name)
    settle()
    window.top_bar.search.setFocus()
    stops = []
    while len(set(stops)) == len(stops):
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        stops.append(window.focusWidget())
    assert window.top_bar.search in stops
    assert sum(map(window.workspaces[name].isAncestorOf, stops)) > 5


def test_a_change_of_theme_reaches_every_workspace(session, tiny_model, settle):
    def pictures(*themes):
        session.preferences.setValue("theme", themes[0])
        window = MainWindow(Session(session))
        window.show()
        window.session.add_model(tiny_model)
        window.session.example_requested.emit("toy")
        for theme in themes:
            use_theme(theme)
            taken = []
            for name in window.workspaces:
                window.show_workspace(name)
                for _ in range(20):
                    QApplication.processEvents()
                    wait_until(lambda: not window.session.jobs.busy)
                taken.append(window.grab().toImage())
        # The map of Explore glides, so it is left out.
        taken[0] = taken[0].copy(0, 0, 279, window.height())
        window.close()
        window.session.jobs.shut_down()
        window.deleteLater()
        return taken

    assert pictures("light", "dark") == pictures("dark")


def test_the_layout_and_theme_come_back(window, session, tiny_model, settle):
    session.add_model(tiny_model)
    settle()
    window.findChild(QSplitter, "explore").moveSplitter(350, 1)
    session.actions.run("theme:dark")
    session.tab_requested.emit("scores")
    window.close()

    again = MainWindow(Session(session))
    try:
        again.resize(1440, 900)
        again.show()
        again.session.add_model(tiny_model)
        QApplication.processEvents()
        assert again.findChild(QSplitter, "explore").sizes()[0] == 350
        assert (current_theme().name, again.explore.body.tabs.bar.value) == ("dark", "scores")
        again.session.actions.run("window.reset_layout")
        assert again.findChild(QSplitter, "explore").sizes()[::2] == [279, 319]
    finally:
        again.close()
        again.deleteLater()


def test_a_guard_can_keep_the_window_open(window, session):
    session.close_guards.append(lambda: False)
    assert not window.close()
    assert window.isVisible()


def test_an_unexpected_exception_is_one_readable_message_and_the_models_stay(window, session, tiny_model):
    opened, reporter = session.add_model(tiny_model), FaultReporter(session)
    error = KeyError("<lost>")
    for _ in range(3):
        reporter.report(KeyError, error, None)
    wait_until(lambda: window.notices.cards)
    (card,) = window.notices.cards
    assert "KeyError: '<lost>'" in card.text.text()
    assert session.models == [opened]
    card.button.click()
    assert QApplication.clipboard().text().startswith("KeyError")


def test_news_gives_way_before_a_problem_does(window, session):
    session.notify("problem", problem=True)
    for text in ("one", "two", "two", "three"):
        session.notify(text)
    assert notices(window) == ["problem", "two", "three"]


def test_an_offer_goes_in_time_but_a_problem_waits(window, session):
    wait_until(window.isActiveWindow)
    session.notify("problem", problem=True)
    session.notify("offer", button=("Show", print))
    for card in window.notices.cards:
        card.timer.setInterval(1)
    wait_until(lambda: notices(window) == ["problem"], 5)
    assert not window.notices.cards[0].timer.isActive()
    session.presenting.set(True)
    assert notices(window) == []


def test_every_menu_fits_the_smallest_window_and_loses_no_command(window, session):
    def captions(menu):
        for item in menu.actions():
            yield item.text().partition("\t")[0]
            yield from captions(item.menu()) if item.menu() else ()

    shown = []
    for menu in window.top_bar.menu_bar.menus.values():
        menu.aboutToShow.emit()
        assert menu.sizeHint().height() <= window.minimumHeight() - window.top_bar.height()
        shown += captions(menu)
    assert {each.title for each in session.actions.items if each.menu} <= set(shown)


def test_a_new_text_size_restarts_the_app_with_its_work(
    window, session, settle, answers, tiny_model, monkeypatch
):
    started = []
    monkeypatch.setattr(QProcess, "startDetached", lambda *command: started.append(command))
    monkeypatch.setenv("QT_SCALE_FACTOR", "1.2")
    session.add_model(tiny_model)
    wait_until(lambda: session.modified.value)
    answers("Cancel", "Restart now")
    session.actions.run("text_size:100")
    assert window.isVisible()
    session.actions.run("text_size:100")
    assert window.restart_wanted
    start_again(session)
    assert started[0][1][-2:] == ["-m", "wordscope"]
    assert "QT_SCALE_FACTOR" not in os.environ

    again = MainWindow(Session(session))
    try:
        list(again.completion())
        continue_after_restart(again.session)
        wait_until(lambda: again.session.model, 20)
        assert again.session.model.vocabulary.words == tiny_model.vocabulary.words
    finally:
        again.close()
        again.session.jobs.shut_down()
        again.deleteLater()


@pytest.mark.parametrize(("start", "end"), [("learn", "explore"), ("corpus", "corpus")])
def test_what_is_opened_comes_into_view(window, session, settle, start, end):
    window.show_workspace(start)
    session.actions.run("example:toy")
    settle()
    assert window.top_bar.workspaces.value == end
