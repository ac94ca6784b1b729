import os
import sys
import threading
import time

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from tests.ui.fixtures import wait_until
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress
from wordscope.ui.runtime.query import Query


class Endless:
    def __init__(self):
        self.steps, self.closed_on = 0, None

    def __call__(self):
        try:
            while True:
                self.steps += 1
                time.sleep(0.001)
                yield Progress("Counting", self.steps)
        finally:
            self.closed_on = threading.current_thread()


@pytest.fixture
def start(session):
    """Start a job, and give it with the list of its endings."""

    def begin(work, **more):
        endings = []
        job = session.jobs.start(
            work,
            finished=lambda result: endings.append(("finished", result)),
            failed=lambda message: endings.append(("failed", message)),
            stopped=lambda: endings.append(("stopped", None)),
            **more,
        )
        return job, endings

    return begin


def fail_with(error):
    def work():
        raise error

    return work


def test_work_runs_on_a_worker_and_is_heard_on_the_main_thread(session, settle):
    threads = []
    session.jobs.start(
        threading.current_thread, finished=lambda worker: threads.extend([worker, threading.current_thread()])
    )
    settle()
    assert threads[0] is not threads[1] is threading.main_thread()


def test_a_busy_window_gets_the_newest_progress_of_each_kind(session, start):
    class Frame(Progress):
        pass

    def task():
        yield Frame("Frame")
        yield from (Progress("Step", step) for step in range(1000))
        return "done"

    seen = []
    job, endings = start(task, progress=seen.append)
    session.jobs.wait_for(job)
    assert seen == [Frame("Frame"), Progress("Step", 999)]
    assert endings == [("finished", "done")]


def test_a_paused_task_stands_still_and_a_cancelled_one_is_closed_on_its_worker(start, settle):
    task = Endless()
    job, endings = start(task)
    job.pause()
    wait_until(lambda: task.steps)
    time.sleep(0.05)
    steps = task.steps
    time.sleep(0.05)
    assert task.steps == steps
    job.resume()
    wait_until(lambda: task.steps > steps)
    job.pause()
    job.cancel()
    settle()
    assert endings == [("stopped", None)]
    assert task.closed_on not in (None, threading.main_thread())


def test_a_result_that_comes_after_cancelling_is_dropped(start, settle):
    job, endings = start(lambda: 1)
    time.sleep(0.02)
    job.cancel()
    settle()
    assert endings == [("stopped", None)]


def test_a_users_mistake_is_a_message_and_a_bug_is_reported_too(start, settle, qtbot):
    _, endings = start(fail_with(WordscopeError("No such word.")))
    settle()
    assert endings == [("failed", "No such word.")]
    with qtbot.captureExceptions() as raised:
        _, endings = start(fail_with(RuntimeError("odd")))
        settle()
    assert [kind for kind, _, _ in raised] == [RuntimeError]
    assert [(how, "RuntimeError: odd" in message) for how, message in endings] == [("failed", True)]


def test_a_failure_that_nobody_listens_for_becomes_a_notice(session, qtbot):
    with qtbot.waitSignal(session.noticed) as noticed:
        session.jobs.start(fail_with(WordscopeError("The disk is full.")))
    assert noticed.args[0][:2] == ("The disk is full.", True)


def test_a_job_ends_in_silence_with_its_owner(start, settle):
    owner, task = QObject(), Endless()
    _, endings = start(task, owner=owner)
    delete(owner)
    settle()
    assert task.closed_on
    assert endings == []


def test_shutting_down_ends_paused_jobs_and_starts_no_more(session, start):
    task = Endless()
    job, endings = start(task)
    wait_until(lambda: task.steps)
    job.pause()
    session.jobs.shut_down()
    assert task.closed_on
    assert endings == []
    assert not start(Endless())[0].running


def test_quitting_waits_for_a_write_and_not_for_a_job_that_cannot_be_broken_off(session, start):
    written, compiled = [], threading.Event()

    def write():
        for part in range(3):
            time.sleep(0.05)
            yield Progress("Writing")
            written.append(part)

    stuck, _ = start(compiled.wait)
    start(write, must_finish=True)
    session.jobs.shut_down(patience=0.01)
    assert (written, stuck.running) == ([0, 1, 2], True)
    compiled.set()


def test_other_jobs_are_heard_while_an_answer_waits_in_a_dialog(session, start, settle):
    heard = []

    def ask(_):
        _, endings = start(lambda: "second")
        wait_until(lambda: endings, 5)
        heard.extend(endings)

    session.jobs.start(lambda: "first", finished=ask)
    settle()
    assert heard == [("finished", "second")]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems favour the window by themselves")
def test_a_worker_gives_way_to_the_window(start, settle):
    usual = os.nice(0)
    _, endings = start(lambda: os.nice(0))
    settle()
    assert (os.nice(0), endings) == (usual, [("finished", min(usual + 5, 19))])


def test_a_worker_never_calls_into_qt(start, settle):
    called = []
    threading.setprofile(lambda _frame, event, function: event == "c_call" and called.append(function))
    try:
        _, endings = start(lambda: (Progress("Step", step) for step in range(3)))
        settle()
    finally:
        threading.setprofile(None)
    assert endings == [("finished", None)]
    assert called
    assert not [each for each in called if "PySide6" in type(each.__self__).__module__]


@pytest.mark.parametrize(("interrupt", "expected"), [(True, [4]), (False, [0, 4])])
def test_only_the_newest_waiting_request_is_answered(session, settle, interrupt, expected):
    latest, answers = Query(session.jobs, session), []
    for number in range(5):
        latest.run(lambda number=number: number, finished=answers.append, interrupt=interrupt)
    settle()
    assert answers == expected
    assert not latest.busy


def test_a_failure_names_no_flag_of_the_command_line(session, start):
    job, endings = start(fail_with(WordscopeError("Lower the frequency floor (--floor), or add text.")))
    session.jobs.wait_for(job)
    assert endings == [("failed", "Lower the frequency floor, or add text.")]
