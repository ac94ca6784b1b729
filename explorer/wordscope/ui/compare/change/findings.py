"""Everything that the panels show of one comparison. It is made on a worker."""

from dataclasses import dataclass

from wordscope.arrays import Floats, Longs
from wordscope.comparison.change import Changes, Measure, compare_models
from wordscope.comparison.evidence import aligned_sides
from wordscope.comparison.report import models_command, study_command
from wordscope.comparison.study import Question, Study, study_change
from wordscope.corpus.corpus import Corpus
from wordscope.corpus.loading import find_corpus
from wordscope.tasks import Task
from wordscope.training.model import Model


@dataclass(frozen=True, eq=False)
class Findings:
    """`texts` has each side's corpus if that is at hand, and its documents if it is only a part."""

    changes: Changes
    aligned: tuple[Floats, Floats]
    texts: tuple[tuple[Corpus | None, Longs | None], ...]
    command: str
    study: Study | None = None

    @property
    def titles(self) -> tuple[str, str]:
        if self.study is None:
            return self.changes.names
        return self.study.split.sides[0].title, self.study.split.sides[1].title


def of_split(corpus: Corpus, question: Question) -> Task[Findings]:
    study = yield from study_change(corpus, question)
    texts = tuple((corpus, side.documents) for side in study.split.sides)
    return Findings(
        study.changes, (yield from aligned_sides(study.changes)), texts, study_command(study), study
    )


def of_models(
    models: tuple[Model, Model], corpora: list[Corpus | None], paths: list[str], measure: Measure
) -> Task[Findings]:
    changes = yield from compare_models(*models, measure)
    texts = tuple(
        (corpus or (find_corpus(model.run.corpus_fingerprint) if model.run else None), None)
        for model, corpus in zip(models, corpora, strict=True)
    )
    return Findings(changes, (yield from aligned_sides(changes)), texts, models_command(changes, paths))
