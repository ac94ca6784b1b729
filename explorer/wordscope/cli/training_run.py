"""Trains in a terminal so that nothing is lost to Ctrl+C, a crash, divergence or a failed save."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from wordscope.cli.models import store_model
from wordscope.cli.terminal import notice, progress_bar, run_task
from wordscope.corpus.corpus import Corpus
from wordscope.errors import WordscopeError
from wordscope.storage.checkpoints import Checkpointer
from wordscope.storage.saving import MODEL_SUFFIX, beside, suffix_of
from wordscope.tasks import finish
from wordscope.training.model import Model
from wordscope.training.progress import Diverged, TrainingProgress
from wordscope.training.scoring import EpochScorer
from wordscope.training.settings import Settings
from wordscope.training.trainer import Trainer


def train_and_save(
    corpus: Corpus,
    settings: Settings,
    outputs: Sequence[Path],
    earlier: Model | None,
    parts: Callable[[Model], Sequence[Model]] = lambda model: [model],
) -> Model:
    """`parts` gives the model to save at each of `outputs`."""
    trainer = Trainer(corpus, settings, resume_from=earlier)
    # No other format has a place for scores.
    scored = len(outputs) == 1 and suffix_of(outputs[0]).startswith(MODEL_SUFFIX)
    scorer = EpochScorer(earlier) if scored else None
    checkpoint = Checkpointer()
    try:
        _train(trainer, scorer, checkpoint)
    except (KeyboardInterrupt, Diverged) as ending:
        model = scorer.attach(trainer.snapshot()) if scorer else trainer.snapshot()
        if not (model.run and model.run.position):
            checkpoint.discard()
            raise
        label = "before-divergence" if isinstance(ending, Diverged) else "interrupted"
        aside = isinstance(ending, Diverged) or any(output.exists() for output in outputs)
        paths = [beside(output, label) if aside else output for output in outputs]
        _save(model, dict(zip(paths, parts(model), strict=True)), checkpoint)
        kept = (
            f"The model after {model.run.epochs_done:.2f} epochs is saved as {' and '.join(map(str, paths))}."
        )
        if isinstance(ending, Diverged):
            raise Diverged(f"{ending} {kept}") from None
        notice(kept)
        raise
    model = run_task(scorer.finish(trainer.snapshot())) if scorer else trainer.snapshot()
    _save(model, dict(zip(outputs, parts(model), strict=True)), checkpoint)
    return model


def _train(trainer: Trainer, scorer: EpochScorer | None, checkpoint: Checkpointer) -> None:
    with progress_bar() as show, closing(trainer.run()) as training:
        for progress in training:
            show(progress)
            if isinstance(progress, TrainingProgress):
                checkpoint.offer(trainer.snapshot)
                if scorer:
                    finish(scorer.after(progress.epoch, progress.seconds, trainer.snapshot))


def _save(model: Model, files: dict[Path, Model], checkpoint: Checkpointer) -> None:
    try:
        for path, part in files.items():
            store_model(part, path)
    except (WordscopeError, KeyboardInterrupt) as error:
        checkpoint.save(model)
        checkpoint.release()
        if checkpoint.problem:
            raise
        raise WordscopeError(
            f"{str(error) or 'Interrupted.'} The model is kept as {checkpoint.path}."
        ) from None
    checkpoint.discard()
