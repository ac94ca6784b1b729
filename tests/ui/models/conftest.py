import pytest
from PySide6.QtWidgets import QMessageBox


@pytest.fixture
def answers(monkeypatch):
    """Press these buttons in the next message boxes. Gives the list of the questions asked."""
    waiting, questions = [], []

    def press(box):
        questions.append(box.text())
        label = waiting.pop(0)
        next(each for each in box.buttons() if each.text() == label).click()

    def answer(*labels):
        waiting.extend(labels)
        return questions

    monkeypatch.setattr(QMessageBox, "exec", press)
    yield answer
    assert not waiting


@pytest.fixture
def notices(session):
    heard = []
    session.noticed.connect(heard.append)
    return heard
