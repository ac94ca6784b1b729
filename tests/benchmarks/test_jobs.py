from tests.benchmarks.jobs import EVERY_WAY, WINDOW, jobs_on
from tests.benchmarks.window_jobs import WindowJobs
from wordscope.analyses import ANALYSES


def test_every_analysis_is_timed_through_every_interface():
    jobs = jobs_on(list("abcdefghijkl"), epochs=1)
    assert ANALYSES.keys() - {job.name for job in jobs if job.ways == EVERY_WAY} == set()
    assert {job.name for job in jobs if WINDOW in job.ways} - vars(WindowJobs).keys() == set()
