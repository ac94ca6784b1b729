"""What the status line says of the run under way, or else of the current model."""

from wordscope.core.wording import counted
from wordscope.training.settings import CBOW, Settings
from wordscope.ui.explore.training import Training
from wordscope.ui.runtime.session import Session


def follow_status(session: Session, training: Training) -> None:
    def refresh() -> None:
        session.set_status("  ·  ".join(_facts(session, training)))

    for signal in (
        session.current_changed,
        session.models_changed,
        session.corpus_changed,
        training.state_changed,
    ):
        signal.connect(refresh)
    refresh()


def method_name(settings: Settings) -> str:
    architecture = "CBOW" if settings.architecture == CBOW else settings.architecture
    return f"{architecture}, {settings.objective.replace('-', ' ')}{', subwords' * settings.subwords}"


def _facts(session: Session, training: Training) -> list[str]:
    if training.task is not None:
        settings = training.task.settings
        name = training.opened.title if training.opened else training.task.corpus.name
        state = "Paused:" if training.paused else "Training"
        return [f"{state} {name}", method_name(settings), counted(settings.threads, "thread")]
    if (opened := session.current) is not None:
        embedding, run = opened.model.embedding, opened.model.run
        size = [counted(len(embedding), "word"), counted(embedding.dimensions, "dimension")]
        return [opened.title, *size, *([method_name(run.settings)] if run else [])]
    return [f"{session.corpus.corpus.name} is ready to train"] if session.corpus else []
