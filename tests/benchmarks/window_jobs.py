"""Does the jobs of `jobs.py` in the real window.

A method has its job's name. It brings the window to where a user would start, and gives the step to time.
"""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox

from tests.benchmarks.harness import seconds
from tests.benchmarks.window import Driver
from wordscope.text.recipe import Recipe
from wordscope.text.word_lists import WordList
from wordscope.ui.explore.next_run import general_english
from wordscope.ui.explore.sweep.dialog import SweepDialog
from wordscope.ui.generic.panel import JobPanel
from wordscope.ui.learn.course import Course
from wordscope.ui.runtime.query import Query

_STEP_CHAPTER = 2


class WindowJobs(Driver):
    def __init__(self):
        super().__init__(Path("example:toy"), 1)
        self.problems, self.opened = [], {}
        QMessageBox.exec = lambda box: self.problems.append(box.text())
        self.session.noticed.connect(lambda notice: notice.problem and self.problems.append(notice.text))
        self.wait(lambda: self.session.corpus is not None and not self.session.preparing.value)

    def timed(self, job):
        QFileDialog.getSaveFileName = lambda *_: (str(Path(job.output or job.places[-1]).absolute()), "")
        step = getattr(self, job.name)(job, *job.places)
        self.settle()
        self.phase, self.stalls[job.title] = job.title, 0
        self.restart_beat()
        taken = seconds(lambda: (step(), self.settle()))
        self.note_beat()
        self.phase = "between jobs"
        problems, self.problems = self.problems, []
        problems += [each.problem for each in self.window.findChildren(Query) if each.problem]
        for dialog in self.window.findChildren(QDialog):
            dialog.close()
        assert not problems, (job.title, problems)
        return taken

    def settle(self):
        for _ in range(3):
            self.application.processEvents()
            self.wait(lambda: not self.session.jobs.busy)

    def show(self, workspace):
        self.window.show_workspace(workspace)
        self.settle()
        return getattr(self.window.workspaces[workspace], "content", None)

    def turn_to(self, model, workspace="explore"):
        if model not in self.opened:
            self.session.model_requested.emit(Path(model).absolute())
            self.settle()
            self.opened[model] = self.session.current
        self.session.set_current(self.opened[model])
        return self.show(workspace)

    def run_action(self, name):
        assert self.session.actions.run(name), name

    def shown_dialog(self, kind=QDialog):
        return next(each for each in self.window.findChildren(kind) if each.isVisible())

    def vocabulary(self, job, path):
        self.show("explore")
        return partial(self.session.corpus_requested.emit, (Path(path).absolute(),), Recipe(**job.options))

    def train(self, job, path):
        self.session.corpus_requested.emit((Path(path).absolute(),), Recipe())
        self.settle()
        chosen, upcoming = dict(job.options), self.training.next
        upcoming.turn_to_open_text()
        upcoming.start_from(general_english() if chosen.pop("start_from", None) else None)
        upcoming.choose(chosen)
        return self.training.start

    def moved(self, _job, model):
        self.turn_to(model)
        return partial(self.run_action, "analysis:moved")

    def sweep(self, job, path):
        self.train(job._replace(options={}), path)
        self.run_action("analysis:sweep")
        dialog = self.shown_dialog(SweepDialog)
        dialog.form.seeds.fields["seeds"].control.setValue(job.options["seeds"])
        for name in ("window", "epochs"):
            dialog.form.lists[name].setText(str(job.options[name]))
        return dialog.start

    def convert(self, _job, source, _target):
        if source.endswith(".txt"):
            return partial(self.turn_to, source)
        self.turn_to(source)
        return partial(self.run_action, "model.export")

    def map(self, job, model):
        if not job.output:
            if model in self.opened:
                self.session.remove(self.opened.pop(model))
            return partial(self.turn_to, model)
        self.turn_to(model)
        action = "page.export" if job.output.endswith(".html") else "map.export"
        return lambda: (self.run_action(action), self.settle(), self.shown_dialog().save())

    def themes(self, job, model):
        self.turn_to(model)
        return partial(self.run_action, f"analysis:{job.name}")

    evaluate = themes

    def sentences(self, job, model, word):
        self.neighbours(job, model, word)()
        return self.themes(job, model)

    def neighbours(self, _job, model, word):
        self.turn_to(model)
        self.session.tab_requested.emit("loss")
        return partial(self.session.selection.select, word)

    def similarity(self, job, model, word, second):
        self.neighbours(job, model, word)()
        return partial(self.session.selection.select_second, second)

    def analogy(self, _job, model, expression):
        self.turn_to(model)
        return partial(self.session.analogy_requested.emit, expression)

    def matrix(self, job, model, words):
        self.themes(job, model)()
        panel = self.shown_dialog(JobPanel)
        panel.form.inputs["words"].set_value(WordList.typed(words))
        return panel.run

    odd_one_out = matrix

    def study(self, job, model):
        self.session.selection.clear()
        workspace = self.turn_to(model, "study")
        self.run_action(f"analysis:{job.name}")
        return workspace.page(workspace.tabs.value)

    def uses(self, job, model, word):
        page = self.study(job, model)
        page.grouping.restore(job.options)
        return partial(page.study, word)

    def differences(self, job, model):
        page = self.study(job, model)
        page.grouping.restore(job.options)
        return page.differences.query.update

    def scale(self, job, model):
        page = self.study(job, model)
        return lambda: (page.fill(**job.options), page.edited())

    # One page answers these three together.
    documents = passages = grow = scale

    def compare(self, _job, first, second):
        self.turn_to(second)
        change = self.turn_to(first, "compare").show_mode("change")
        change.setup.show_source("models")
        change.setup.models.choose(self.opened[first], self.opened[second])
        return change.compare

    def align(self, _job, source, target):
        self.turn_to(target)
        self.languages = self.turn_to(source, "compare").show_mode("languages")
        self.languages.setup.models.choose(self.opened[source], self.opened[target])
        return self.languages.align

    def translate(self, job, source, target, word):
        self.align(job, source, target)()
        return partial(self.session.selection.select, word)

    def save_project(self, _job):
        self.show("explore")
        return partial(self.run_action, "project.save_as")

    def open_project(self, _job, path):
        self.run_action("project.new")
        return partial(self.session.project_requested.emit, Path(path).absolute())

    def open_learn(self, _job):
        return partial(self.show, "learn")

    def step(self, _job):
        self.show("learn")
        course = self.window.findChild(Course)
        course.open_chapter(_STEP_CHAPTER)
        return partial(QTest.keyClick, course, Qt.Key.Key_Right)
