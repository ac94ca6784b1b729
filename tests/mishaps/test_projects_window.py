"""A user saves, opens and leaves projects at random, while the disk fills and folders move."""

from contextlib import ExitStack
from itertools import count

from PySide6.QtWidgets import QFileDialog, QMessageBox

from tests.comparison.samples import write_dated_table
from tests.mishaps.disk import full_disk
from tests.mishaps.random_user import RandomUser, at_work
from tests.mishaps.seeds import rounds
from tests.projects.samples import holdings, opened, trained
from wordscope.analyses.neighbours import Neighbours
from wordscope.core.tasks import finish
from wordscope.io.folders import data_folder
from wordscope.projects.manifest import MANIFEST, SUFFIX
from wordscope.text.word_lists import WordList
from wordscope.ui.projects import autosaver

COMMANDS = ("save", "save", "save_as", "new", "open", "open", "continue", "continue", "find")


class RandomAuthor(RandomUser):
    """Each list, model and result that it makes has a name that can be looked for on the disk."""

    def prepare(self):
        self.desk = self.folder / "desk 0"
        self.desk.mkdir()
        write_dated_table(self.desk / self.table.name, sentences=400)
        self.numbers, self.made, self.answer = count(1), set(), None
        self.disk, self.is_full = ExitStack(), False
        self.session.closing.connect(self.give_up)

    def answer_dialogs(self, monkeypatch):
        def press(box):
            button = self.random.choice(box.buttons())
            self.answer = button.text()
            if self.answer == "Replace it":
                self.made -= self.named_in(self.session.project.path)
            button.click()

        def some_file(_parent, title, *_):
            files = sorted(self.desk.glob("*.csv" if "Where" in title else f"*{SUFFIX}"))
            return [str(self.random.choice(files))] if files else [], ""

        monkeypatch.setattr(QMessageBox, "exec", press)
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", some_file)
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_: (f"{self.desk}/{next(self.numbers)}", "")
        )

    def steps(self):
        return {self.command: 6, self.make: 5, self.bring: 1, self.fill: 1, self.move: 0.3, self.wait: 3}

    def command(self):
        self.session.actions.run(f"project.{self.random.choice(COMMANDS)}")

    def bring(self):
        self.session.paths_requested.emit((self.desk / self.table.name,))

    def make(self):
        session, name = self.session, f"made {next(self.numbers)}."
        self.made.add(name)
        if session.model and self.random.random() < 0.4:
            session.keep(finish(Neighbours(session.model, session.model.vocabulary.words[0]).run()), name)
        elif session.corpus and self.random.random() < 0.5:
            session.rename_model(session.add_model(trained(session.corpus.corpus), saved=False), name)
        else:
            session.keep_word_list(WordList(("oak",), name))

    def fill(self):
        self.disk.close()
        self.is_full = not self.is_full
        if self.is_full:
            self.disk.enter_context(full_disk(self.random.randrange(4)))

    def move(self):
        # Windows moves no folder in which a file is being read or written.
        if not self.session.jobs.busy:
            self.desk = self.desk.rename(self.folder / f"desk {next(self.numbers)}")

    def give_up(self):
        if self.answer == "Don’t save":
            self.made -= self.in_the_window()
        self.answer = None

    def in_the_window(self):
        project = self.session.project
        names = (each.name for each in (*project.results, *(each.model for each in project.models)))
        return {*project.word_lists, *names}

    def named_in(self, *paths):
        stored = b"".join(path.read_bytes() for path in paths)
        return {name for name in self.made if f'"{name}"'.encode() in stored}

    def check(self):
        """A kill at this moment would lose nothing. While the disk is full, the window still has the rest."""
        files, project = list(self.desk.glob(f"*{SUFFIX}")), self.session.project
        lost = self.made - self.named_in(*files, *data_folder("unsaved").glob(f"*/{MANIFEST}"))
        assert lost <= (self.in_the_window() if self.is_full else set())
        assert not list(self.desk.glob(".*"))
        if project.path in files and not self.session.modified.value:
            assert holdings(opened(project.path).project) | {"text": None} == holdings(project) | {
                "text": None
            }


def test_nothing_is_lost_that_was_not_given_up(window, session, settle, notices, tmp_path, monkeypatch):
    monkeypatch.setattr(autosaver, "_RETRY_SECONDS", 0)
    with at_work(RandomAuthor, window, tmp_path, monkeypatch) as user, user.disk:
        user.bring()
        settle()
        user.make()
        for _ in rounds(20):
            for _ in range(user.random.randint(1, 8)):
                user.act()
            settle()
            # In place of the timer, which would try a failed autosave again.
            session.word_lists_changed.emit()
            settle()
            user.check()
    assert len(user.made) > 5
    assert not [notice.text for notice in notices if "Errno" in notice.text or "damaged" in notice.text]
