"""What the process does only because of PySide, and when each can go.

Three more are classes, and stand where they are used:

- `GuiThreadCollector`, as Python's collector destroys Qt objects on whichever thread it happens to run.
  It can go once PySide hands that to the object's own thread.
- `WakeupSocket`, as a signal from a worker enters PySide without the GIL. It can go with `define_classes`.
- The root item of `figures.charts.scene` and the label of its axes, which PySide would give to Python as a
  second owner. They can go once it leaves such items to their scene.

tests/ui/test_workarounds.py shows each cause that is not a crash or a race. When one of its tests fails, that
workaround can go.
"""

import os
import sys
from collections.abc import Iterator
from importlib import import_module
from pkgutil import walk_packages
from typing import NoReturn

from PySide6.QtWidgets import QApplication
from shiboken6 import delete

# Windows waits in whole milliseconds. Any less would be no wait, and threads would spin for the GIL.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.00003


def switch_threads_often() -> None:
    """Qt gives up the GIL around many of its calls. At Python's usual 5 ms, winning it back from a busy
    worker each time would stretch one repaint over a second.

    This can go once the event loop keeps the GIL as it paints, or Python has none.
    """
    sys.setswitchinterval(SWITCH_SECONDS)


def define_classes() -> Iterator[None]:
    """Define every Qt class, one small step at a time. That includes those that PySide makes at first use.

    The event loop reads PySide's table of classes without the GIL, so no worker may ever add to it.
    This can go once PySide locks that table, or makes all its classes on import.
    """
    for name in ("QtCore", "QtGui", "QtSvg", "QtWidgets"):
        library = import_module(f"PySide6.{name}")
        for member in dir(library):
            yield
            getattr(library, member)
    for package in map(import_module, ("wordscope.figures", "wordscope.ui")):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            yield
            import_module(module.name)


def end_process(application: QApplication, status: int) -> NoReturn:
    """Python's own exit would wait for a compilation, then destroy the widgets in no particular order.

    This can go once PySide destroys them in Qt's order, and a compilation can be abandoned.
    """
    # Qt now hands what was copied to the system's clipboard.
    delete(application)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    os._exit(status)
