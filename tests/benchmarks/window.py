"""How quickly the window shows, how responsive it stays, and what it costs training.

    python -m tests.benchmarks.window CORPUS [--only PART] [--epochs N] [--rounds N]

PART is start, speed, stop, theme, million, cold or quit.
It needs a display; on a server, run it under xvfb-run.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import alternate, existing_path, report, report_machine

# Both contenders end at the same point: where the event loop would start, once the window is painted.
_UNTIL_PAINTED = """
import os
from PySide6.QtWidgets import QApplication
def until_painted(*_):
    while not any(each.isExposed() for each in QApplication.topLevelWindows()):
        QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)
QApplication.exec = until_painted
"""
_STARTS = {
    "Wordscope": "from wordscope.__main__ import main; main()",
    "pyqtgraph": "import pyqtgraph as pg; app = pg.mkQApp(); plot = pg.PlotWidget(); plot.show(); app.exec()",
}


def time_start(rounds):
    def start(program):
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", _UNTIL_PAINTED + program], check=True)
        return time.perf_counter() - began

    times = alternate({name: lambda code=code: start(code) for name, code in _STARTS.items()}, rounds + 2)
    ours, theirs = (statistics.median(times[name]) for name in _STARTS)
    report(
        "Window on screen", f"{ours:.2f} s", f"pyqtgraph {theirs:.2f} s", f"{ours / theirs:.2f} of its time"
    )


def time_training(corpus, epochs, rounds):
    def on_the_command_line():
        with tempfile.TemporaryDirectory() as folder:
            command = ["train", corpus, "--epochs", epochs, "--json", "-o", Path(folder) / "model.bin"]
            return _child("wordscope", *command)["train_seconds"]

    runs = alternate(
        {"command": on_the_command_line, "window": lambda: _in_window(corpus, "train", epochs)}, rounds
    )
    window = statistics.median(run["seconds"] for run in runs["window"])
    command = statistics.median(runs["command"])
    report(
        "Training, with every panel live",
        f"{window:.2f} s",
        f"command {command:.2f} s",
        f"{command / window:.0%} of its speed",
    )
    _report_stalls("", runs["window"])


def time_stop(corpus):
    waits = _in_window(corpus, "stop", 1000)["stops"]
    report(
        "From Stop to a kept model",
        f"median {statistics.median(waits) * 1000:.0f} ms",
        f"worst {max(waits) * 1000:.0f} ms",
    )


def time_theme(corpus):
    _report_stalls("", [_in_window(corpus, "theme", 1000)])


def time_million(epochs):
    draw = random.Random(1)
    words = [f"w{draw.getrandbits(32):x}" for _ in range(1_000_000)] * 6
    draw.shuffle(words)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder) / "million.txt"
        corpus.write_text("\n".join(" ".join(words[at : at + 20]) for at in range(0, len(words), 20)))
        report("With a vocabulary of a million:")
        time_training(corpus, epochs, rounds=1)
        time_stop(corpus)


def time_quit(corpus):
    with tempfile.TemporaryDirectory() as home:
        asked = _in_window(corpus, "quit", 1, WORDSCOPE_HOME=home)
        report("From Quit during a compilation to no process", f"{(time.time() - asked) * 1000:.0f} ms")


def time_cold(corpus, epochs):
    with tempfile.TemporaryDirectory() as home:
        run = _in_window(corpus, "hurry", epochs, WORDSCOPE_HOME=home)
    report("First launch to a finished map, nothing cached", f"{run['whole']:.1f} s")
    _report_stalls(", nothing cached", [run])


def _report_stalls(remark, runs):
    for phase in runs[0]["stalls"]:
        worst = max(run["stalls"].get(phase, 0) for run in runs)
        report(f"Longest stall while {phase}{remark}", f"{worst * 1000:.0f} ms")


def _in_window(corpus, script, epochs, **environment):
    return _child(__spec__.name, corpus, "--epochs", epochs, "--drive", script, **environment)


def _child(module, *arguments, **environment):
    command = [sys.executable, "-X", "faulthandler", "-m", module, *map(str, arguments)]
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=os.environ | environment)
    return json.loads(done.stdout)


class Driver:
    """Works the real window, while a quick timer notes how late the event loop lets it fire."""

    hurried = False

    def __init__(self, corpus, epochs):
        from PySide6.QtCore import Qt, QTimer
        from PySide6.QtWidgets import QApplication

        from wordscope.ui.shell.application import open_window

        self.began = self.last_beat = time.perf_counter()
        self.application = QApplication([])
        self.window = open_window([corpus])
        self.session, self.training = self.window.session, self.window.explore.training
        self.training.next.choose({"epochs": epochs})
        # The window remembers its tab, and Scores would add work of its own.
        self.session.tab_requested.emit("loss")
        self.phase, self.stalls = "starting", {}
        self.beat = QTimer(interval=10, timerType=Qt.TimerType.PreciseTimer)
        self.beat.timeout.connect(self.note_beat)
        self.application.processEvents()
        self.restart_beat()

    def restart_beat(self):
        self.last_beat = time.perf_counter()
        self.beat.start()

    def note_beat(self):
        now = time.perf_counter()
        self.stalls[self.phase] = max(self.stalls.get(self.phase, 0), now - self.last_beat)
        self.last_beat = now

    def wait(self, condition):
        from PySide6.QtCore import QEventLoop

        while not condition():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        self.wait(lambda: time.perf_counter() > end)

    def begin(self):
        self.wait(lambda: "panels" not in self.session.preparing.value)
        self.rest(0.02)
        self.phase = "reading and compiling"
        self.wait(lambda: self.session.corpus is not None)
        self.rest(0.5)
        if not self.hurried:
            self.wait(lambda: not self.session.jobs.busy)
        self.phase = "training"
        self.training.start()
        self.wait(lambda: hasattr(self.training.progress, "seconds"))
        self.first_step = time.perf_counter() - self.training.progress.seconds
        self.wait(lambda: self.session.current is not None)
        words = self.session.model.vocabulary.words
        self.session.selection.select(words[len(words) // 100])

    def train(self):
        """Timed from the first step to the last, so that snapshots and scoring count against the window."""
        self.begin()
        self.wait(lambda: not self.training.active)
        seconds = time.perf_counter() - self.first_step
        self.phase = "the map settles"
        self.rest(0.3)
        self.wait(lambda: not self.session.jobs.busy)
        return {"seconds": seconds, "stalls": self.stalls, "whole": time.perf_counter() - self.began}

    def hurry(self):
        """Click Train without waiting for what compiles behind the window."""
        self.hurried = True
        return self.train()

    def stop(self):
        self.begin()
        waits = []
        for turn in range(8):
            self.rest(0.6 + 0.07 * turn)
            asked = time.perf_counter()
            self.training.stop()
            self.wait(lambda: not self.training.active)
            waits.append(time.perf_counter() - asked)
            self.training.carry_on(self.session.current)
        return {"stops": waits}

    def theme(self):
        """With every workspace built, first during training and then at rest."""
        from wordscope.ui.widgets.style import use_theme

        self.begin()
        self.stalls.clear()
        self.phase = "a workspace first opens, in training"
        for name in reversed(self.window.workspaces):
            self.window.show_workspace(name)
            self.rest(0.7)
        for self.phase in ("the theme changes, in training", "the theme changes"):
            for choice in ("dark", "light") * 3:
                use_theme(choice)
                self.rest(0.4)
            self.training.stop()
            self.wait(lambda: not self.session.jobs.busy)
        return {"stalls": self.stalls}

    def close(self):
        self.training.stop()
        self.wait(lambda: not self.training.active)
        for opened in list(self.session.models):
            self.session.remove(opened)
        self.window.close()


def quit_while_compiling():
    """The whole app, as the command starts it. Prints the time at which it is asked to quit."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from wordscope.ui.shell.application import run_application

    def ask():
        print(time.time())
        QApplication.closeAllWindows()

    application = QApplication([])
    QTimer.singleShot(3000, ask)
    run_application(application, [])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=lambda text: text if text.startswith("example:") else existing_path(text)
    )
    parser.add_argument("--only", choices=("start", "speed", "stop", "theme", "million", "cold", "quit"))
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--drive", choices=("train", "hurry", "stop", "theme", "quit"), help=argparse.SUPPRESS
    )
    given = parser.parse_args()
    if given.drive == "quit":
        quit_while_compiling()
    if given.drive:
        driver = Driver(Path(given.corpus), given.epochs)
        print(json.dumps(getattr(driver, given.drive)()))
        driver.close()
        return
    report_machine()
    parts = {
        "start": lambda: time_start(given.rounds),
        "speed": lambda: time_training(given.corpus, given.epochs, given.rounds),
        "stop": lambda: time_stop(given.corpus),
        "theme": lambda: time_theme(given.corpus),
        "million": lambda: time_million(given.epochs),
        "cold": lambda: time_cold(given.corpus, given.epochs),
        "quit": lambda: time_quit(given.corpus),
    }
    for name, part in parts.items():
        if given.only in (None, name):
            part()


if __name__ == "__main__":
    main()
