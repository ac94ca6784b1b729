from contextlib import closing

import pytest

from tests.training.corpora import topic_corpus
from wordscope.training import transfer
from wordscope.training.progress import TrainingProgress
from wordscope.training.settings import Settings
from wordscope.ui.explore import training_task


@pytest.mark.parametrize("gap", [0, 1000], ids=["one is due", "none is due"])
@pytest.mark.parametrize("reports", [1, 4, 30])
def test_the_snapshot_for_a_pause_is_there_at_the_next_yield(monkeypatch, gap, reports):
    monkeypatch.setattr(transfer, "_BLOCK_FLOATS", 1)
    monkeypatch.setattr(transfer, "_BLOCKS_PER_STEP", 2)
    monkeypatch.setattr(training_task, "_SHORTEST_GAP", gap)
    monkeypatch.setattr(training_task, "_GAP_PER_COST", 0)
    task = training_task.TrainingTask(topic_corpus(), Settings(dimensions=8, epochs=100_000))
    with closing(task.run()) as steps:
        while reports:
            reports -= isinstance(next(steps), TrainingProgress)
        task.snapshot_wanted = True
        next(steps)
        paused = task.model.run.position
    task.checkpoint.discard()
    assert paused == task.model.run.position > 0
