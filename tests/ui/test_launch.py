import os
import subprocess
import sys

import pytest

from wordscope.ui import system_check
from wordscope.ui.launch import launch

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


def run(program, *arguments, environment=None):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200, check=False)


@linux_only
def test_with_no_display_it_says_so_instead_of_aborting():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    done = run("from wordscope.__main__ import main; raise SystemExit(main())", environment=bare)
    assert done.returncode == 1
    assert done.stderr.startswith("wordscope: There is no display")
    assert done.stderr.count("\n") == 1


@linux_only
def test_missing_system_libraries_are_named_with_their_packages(monkeypatch, capsys):
    monkeypatch.setattr(
        system_check, "LINUX_LIBRARIES", {"libc.so.6": "libc6", "libabsent.so.0": "libabsent0"}
    )
    monkeypatch.setitem(sys.modules, "PySide6.QtWidgets", None)
    assert launch([]) == 1
    assert capsys.readouterr().err.endswith("sudo apt install libabsent0\n")


def test_a_panel_that_fails_at_start_up_is_reported_and_the_argument_still_opens(tmp_path):
    (tmp_path / "pets.txt").write_text("the cat sat on the mat\n" * 20)
    program = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from wordscope.ui import registry
from wordscope.ui.shell import application
registry.WORKSPACES["learn"] = "Learn", "wordscope.ui.learn.workspace:Absent"
qt = QApplication([])
window = application.open_window([Path(sys.argv[1])])
window.session.corpus_changed.connect(lambda: (print(window.notices.cards[0].notice.text), window.close()))
qt.exec()
"""
    done = run(program, tmp_path / "pets.txt")
    assert done.returncode == 0, done.stderr
    assert "did not expect (AttributeError" in done.stdout


def test_the_window_shows_before_the_heavy_libraries_load_then_opens_its_argument_and_quits(tmp_path):
    (tmp_path / "pets.txt").write_text("the cat sat on the mat\n" * 20)
    program = """
import sys
from PySide6.QtWidgets import QApplication
from wordscope.__main__ import main
run_loop = QApplication.exec
def watch(_):
    print(sorted({"numba", "scipy", "pandas", "pyqtgraph"} & set(sys.modules)))
    window, = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    window.session.corpus_changed.connect(lambda: (print(window.session.corpus.corpus.name), window.close()))
    return run_loop()
QApplication.exec = watch
sys.exit(main())
"""
    done = run(program, tmp_path / "pets.txt")
    assert (done.returncode, done.stdout.splitlines()) == (0, ["[]", "pets"]), done.stderr
    assert "Traceback" not in done.stderr


def test_quitting_leaves_a_compilation_and_a_fault_behind_but_finishes_an_export(tmp_path):
    program = """
import sys, time
from pathlib import Path
from PySide6.QtWidgets import QApplication
from wordscope.__main__ import main
from wordscope.core.compiling import WARM_UPS
from wordscope.ui.widgets.saving import save_in_background
path = Path(sys.argv.pop())
def compile_for_ever():
    time.sleep(1000)
WARM_UPS.clear()
WARM_UPS["endless"] = "__main__:compile_for_ever"
run_loop = QApplication.exec
def watch(_):
    window, = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    def leave():
        save_in_background(window, path, lambda: (time.sleep(0.5), path.write_text("whole")))
        window.close()
        raise RuntimeError("its traceback holds the window")
    window.session.preparing.changed.connect(leave)
    return run_loop()
QApplication.exec = watch
main()
"""
    done = run(program, tmp_path / "table.csv")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "table.csv").read_text() == "whole"


def test_no_qt_class_is_defined_after_start_up_not_even_by_an_export(tmp_path):
    program = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from shiboken6 import Shiboken
from wordscope.ui import registry, workarounds
def classes(base):
    return {base}.union(*map(classes, base.__subclasses__()))
qt = QApplication([])
list(workarounds.define_classes())
before = classes(Shiboken.Object)
from wordscope.figures.export import FIGURE_SUFFIXES, render_figure
from wordscope.ui.runtime.session import Session
from wordscope.ui.shell.window import MainWindow
window = MainWindow(Session())
list(window.completion())
for name in registry.WORKSPACES:
    window.workspaces[name].build()
for suffix in FIGURE_SUFFIXES:
    path = Path(sys.argv[1]).with_suffix(suffix)
    render_figure(path, lambda painter, rect: painter.drawText(rect, "word"), (40, 20))
print(classes(Shiboken.Object) - before)
window.session.jobs.shut_down()
"""
    assert run(program, tmp_path / "figure").stdout == "set()\n"
