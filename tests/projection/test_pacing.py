from types import SimpleNamespace

import numpy as np
import pytest

from wordscope.projection import pacing
from wordscope.projection.layout import Layout
from wordscope.tasks import Progress, finish


@pytest.mark.parametrize(("cores", "rest"), [(2, 0.3), (4, 0.1), (16, 0.025)])
def test_the_rest_follows_the_work_and_the_cores_and_not_the_compiling(monkeypatch, cores, rest):
    monkeypatch.setattr(pacing, "usable_cores", lambda: cores)
    steps = []
    monkeypatch.setattr(pacing, "time", SimpleNamespace(perf_counter=lambda: sum(steps)))

    def task():
        for seconds in (0.05, 4, 0.05):
            steps.append(seconds)
            yield Progress("Working")
        return Layout("tsne", np.int32([0]), np.float32([[0, 0]]))

    assert finish(pacing.paced(task())).rest_seconds == pytest.approx(rest)
