"""A run as the window needs it: training, with snapshots, scores and checkpoints between its steps."""

import time
from contextlib import closing
from dataclasses import dataclass

from wordscope.corpus.corpus import Corpus
from wordscope.storage.checkpoints import Checkpointer
from wordscope.tasks import Task
from wordscope.training.model import Model
from wordscope.training.progress import TrainingProgress
from wordscope.training.settings import Settings
from wordscope.vectors.evaluation_sets import EvaluationSet

_SHORTEST_GAP = 0.4
# Copying a large model takes long, and so does all that the panels do with the copy.
_GAP_PER_COST = 40


@dataclass(eq=False)
class TrainingTask:
    """The worker sets `model` to each new frozen snapshot. However the run ends, the last one is there."""

    corpus: Corpus
    settings: Settings
    resumed: Model | None = None
    checkpoint: Checkpointer | None = None
    own_sets: tuple[EvaluationSet, ...] = ()
    model: Model | None = None
    # Set by the window before it pauses, so that what it shows is where the run stands.
    snapshot_wanted: bool = False

    def run(self) -> Task[None]:
        from wordscope.training.scoring import EpochScorer
        from wordscope.training.trainer import Trainer

        trainer = Trainer(self.corpus, self.settings, resume_from=self.resumed)
        scorer = EpochScorer(self.resumed, self.own_sets)
        checkpoint = self.checkpoint = self.checkpoint or Checkpointer()

        def snapshot() -> Model:
            return scorer.attach(trainer.snapshot())

        due, trained = 0.0, False
        try:
            with closing(trainer.run()) as steps:
                for progress in steps:
                    if not isinstance(progress, TrainingProgress):
                        yield progress
                        continue
                    trained = True
                    if (started := time.monotonic()) >= due or self.snapshot_wanted:
                        self.snapshot_wanted = False
                        self.model = snapshot()
                        due = started + max(_SHORTEST_GAP, _GAP_PER_COST * (time.monotonic() - started))
                    checkpoint.offer(snapshot)
                    yield progress
                    for _ in scorer.after(progress.epoch, progress.seconds, trainer.snapshot):
                        yield progress
            self.model = snapshot()
            yield from scorer.finish(self.model)
        finally:
            if trained:
                self.model = snapshot()
