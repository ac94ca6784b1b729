import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QToolButton, QWidget

from wordscope.text.vocabulary import Vocabulary
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.style import use_theme
from wordscope.ui.widgets.word_field import WordField


def test_a_hidden_panel_does_no_work_and_catches_up_once(session, settle, qtbot):
    panel, refreshes = QWidget(), []
    qtbot.addWidget(panel)
    follow(panel, lambda: refreshes.append(session.selection.word), session.selection.changed)
    session.selection.select("cat")
    settle()
    assert refreshes == []
    panel.show()
    settle()
    session.selection.select("dog")
    session.selection.select("mat")
    settle()
    assert refreshes == ["cat", "mat"]


def test_enter_takes_the_typed_word_unless_a_completion_was_picked(session, qtbot):
    field, chosen = WordField("Word"), []
    qtbot.addWidget(field)
    field.set_vocabulary(Vocabulary(["the", "king", "kitten"]))
    field.chosen.connect(chosen.append)
    field.show()
    for keys in ([Qt.Key.Key_Return], [Qt.Key.Key_Down, Qt.Key.Key_Return]):
        field.clear()
        qtbot.keyClicks(field, "Ki")
        for key in keys:
            qtbot.keyClick(QApplication.activePopupWidget(), key)
    assert chosen == ["Ki", "king"]


def test_arrow_keys_pass_over_an_unavailable_segment(session, qtbot):
    segments, changes = Segmented("Space", {"a": "A", "b": "B", "c": "C"}), []
    qtbot.addWidget(segments)
    segments.changed.connect(changes.append)
    segments.set_available("b", "Not here.")
    segments.show()
    segments.activateWindow()
    segments.buttons["a"].setFocus()
    QApplication.processEvents()
    qtbot.keyClick(segments.buttons["a"], Qt.Key.Key_Right)
    assert (segments.value, changes) == ("c", ["c"])
    segments.set_value("a")
    assert changes == ["c"]


@pytest.mark.parametrize("name", ["backButton", "forwardButton", "toParentButton"])
def test_the_arrows_of_qts_own_file_dialog_show_on_dark(session, qtbot, name):
    use_theme("dark")
    dialog = QFileDialog(options=QFileDialog.Option.DontUseNativeDialog)
    qtbot.addWidget(dialog)
    dialog.show()
    arrow = dialog.findChild(QToolButton, name).icon().pixmap(16).toImage()
    pixels = [arrow.pixelColor(x, y) for x in range(16) for y in range(16)]
    assert min(each.lightness() for each in pixels if each.alpha() > 200) > 100
