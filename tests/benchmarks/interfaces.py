"""Each job through each way that users reach it, so that the worst gap between them shows.

    python -m tests.benchmarks.interfaces CORPUS... [--epochs 3]

A command is a whole process, and opens its model first. The window's time runs until every panel has caught
up, the map included. Kernels are already compiled, and no corpus is cached. It needs a display.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import wordscope
from tests.benchmarks.harness import existing_path, forget_corpora, report, report_machine, seconds
from tests.benchmarks.window import Driver

READ, TRAIN, SAVE, OPEN = "read the corpus", "train", "save as text", "open as text"
NEIGHBOURS, ANALOGY, SCORES, MAP = "neighbours", "analogy", "scores", "t-SNE of 6,000 words"
COMPARE, ALIGN = "compare two models", "align two models"


def in_python(corpus, epochs, folder):
    """Also leaves the files that the other interfaces open, and gives three words to ask about."""
    times = {}

    def timed(job, function, *arguments, **options):
        made = []
        times[job] = seconds(lambda: made.append(function(*arguments, **options)))
        return made[0]

    forget_corpora()
    text = timed(READ, wordscope.load_corpus, corpus)
    other = wordscope.train(text, epochs=epochs, seed=2)
    model = timed(TRAIN, wordscope.train, text, epochs=epochs)
    a, b, c = model.vocabulary.words[len(model.vocabulary) // 50 :][:3]
    timed(SAVE, wordscope.save_model, model, folder / "a.txt")
    timed(OPEN, wordscope.open_model, folder / "a.txt")
    timed(NEIGHBOURS, wordscope.neighbours, model, a)
    timed(ANALOGY, wordscope.analogy, model, f'"{a}" - "{b}" + "{c}"')
    timed(SCORES, wordscope.evaluate, model)
    timed(MAP, wordscope.project, model)
    timed(COMPARE, wordscope.compare, model, other)
    timed(ALIGN, wordscope.align, model, other)
    wordscope.save_model(model, folder / "a.wordscope")
    wordscope.save_model(other, folder / "b.wordscope")
    return times, (a, b, c)


def by_command(corpus, epochs, folder, words):
    def timed(*arguments):
        command = [sys.executable, "-m", "wordscope", *map(str, arguments)]
        return seconds(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))

    forget_corpora()
    return {
        READ: timed("vocabulary", corpus),
        TRAIN: timed("train", corpus, "--epochs", epochs, "-o", "c.wordscope"),
        SAVE: timed("convert", "a.wordscope", "c.txt"),
        OPEN: timed("convert", "c.txt", "c.wordscope"),
        NEIGHBOURS: timed("neighbours", "a.wordscope", words[0]),
        ANALOGY: timed("analogy", "a.wordscope", '"{}" - "{}" + "{}"'.format(*words)),
        SCORES: timed("evaluate", "a.wordscope"),
        MAP: timed("map", "a.wordscope", "-o", "map.png"),
        COMPARE: timed("compare", "a.wordscope", "b.wordscope"),
        ALIGN: timed("align", "a.wordscope", "b.wordscope"),
    }


def in_window(driver, corpus, epochs, folder, words):
    from PySide6.QtWidgets import QFileDialog

    session, times = driver.session, {}

    def settle():
        for _ in range(3):
            driver.application.processEvents()
            driver.wait(lambda: not session.jobs.busy)

    def timed(job, action):
        settle()
        driver.phase, driver.stalls[job] = job, 0
        times[job] = seconds(lambda: (action(), settle()))
        driver.phase = "between jobs"

    def compare_in(mode):
        driver.window.show_workspace("compare")
        settle()
        workspace = driver.window.workspaces["compare"].content
        workspace.modes.buttons[mode].click()
        return workspace

    forget_corpora()
    QFileDialog.getSaveFileName = lambda *_: (str(folder / "window.txt"), "")
    driver.window.show_workspace("explore")
    timed(READ, lambda: session.paths_requested.emit((corpus,)))
    driver.training.next.choose({"epochs": epochs})
    timed(TRAIN, driver.training.start)
    timed(SAVE, lambda: session.actions.run("model.export"))
    timed(OPEN, lambda: session.model_requested.emit(folder / "a.txt"))
    timed(MAP, lambda: session.model_requested.emit(folder / "b.wordscope"))
    timed(NEIGHBOURS, lambda: session.selection.select(words[0]))
    timed(ANALOGY, lambda: session.analogy_requested.emit('"{}" - "{}" + "{}"'.format(*words)))
    timed(SCORES, lambda: session.tab_requested.emit("scores"))
    session.tab_requested.emit("loss")
    change = compare_in("change").change
    change.setup.source.buttons["models"].click()
    # As through the other interfaces, both have counts: without them, three times as many words are ranked.
    change.setup.models.choose(session.models[0], session.models[-1])
    timed(COMPARE, change.compare)
    timed(ALIGN, compare_in("languages").languages.align)
    for opened in list(session.models):
        session.remove(opened)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=existing_path)
    parser.add_argument("--epochs", type=int, default=3)
    given = parser.parse_args()
    report_machine()
    measured = []
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in given.corpora]
        in_python(given.corpora[0], 1, folders[0])
        for corpus, folder in zip(given.corpora, folders, strict=True):
            python, words = in_python(corpus, given.epochs, folder)
            measured.append((corpus, folder, words, python, by_command(corpus, given.epochs, folder, words)))
        # The window comes last, as it changes how Python shares time between threads.
        driver = Driver(Path("example:toy"), given.epochs)
        driver.wait(lambda: driver.session.corpus is not None)
        for corpus, folder, words, *ways in measured:
            ways.append(in_window(driver, corpus, given.epochs, folder, words))
            report(corpus.name, "Python", "command", "window", "its longest stall")
            for job in ways[0]:
                report(
                    f"  {job}", *(f"{way[job]:.3f} s" for way in ways), f"{driver.stalls[job] * 1000:.0f} ms"
                )
        driver.close()


if __name__ == "__main__":
    main()
