"""Trains on a text and its translation, from their two files."""

from collections.abc import Mapping
from pathlib import Path

from wordscope.analyses.train import Train
from wordscope.core.tasks import Advice, Progress, Task, relayed
from wordscope.corpus.loading import load_corpus
from wordscope.training.model import Model


class ParallelRun:
    """Keeps what was trained, so that a run that is stopped still gives two models."""

    def __init__(self, source: Path, target: Path, settings: Mapping[str, object]) -> None:
        self._paths, self._settings = (source, target), settings
        self.models: tuple[Model, ...] = ()
        self.notices: list[str] = []

    def train(self) -> Task[None]:
        source = yield from load_corpus([self._paths[0]], aligned=True)
        target = yield from load_corpus([self._paths[1]], aligned=True)
        self.notices += [*source.notices, *target.notices]
        request = Train(source, settings=self._settings, parallel_with=target)
        run = yield from relayed(request.prepare(), self._note_advice)
        try:
            yield from run.train()
        finally:
            model = run.snapshot()
            run.checkpoint.discard()
            if model.run and model.run.position:
                self.models = run.result(model).trained

    def _note_advice(self, progress: Progress) -> Progress:
        if isinstance(progress, Advice):
            self.notices.append(progress.stage)
        return progress
