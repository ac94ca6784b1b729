"""The scores of the open models, each kept until its model or the sets change."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from wordscope.analyses.evaluate import Evaluate, Scores, by_kind
from wordscope.projects.open_items import OpenModel
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session

_Key = tuple[OpenModel, str]


class Scoring(QObject):
    """`query` holds the scores in view. Any others are worked out behind it, one at a time."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.query = Query[Scores](session.jobs, self, live=True)
        self._others = Query[Scores](session.jobs, self)
        self._known: dict[_Key, Scores] = {}
        self._failed: set[_Key] = set()
        # The model, the space and the sets that `query` was last asked about.
        self._in_view: tuple[object, ...] = ()
        self._key: _Key | None = None
        self.query.answered.connect(self._keep_answer)
        session.models_changed.connect(self._forget_closed)
        session.own_sets.changed.connect(self._failed.clear)

    def known(self, opened: OpenModel, space: str) -> Scores | None:
        return self._known.get((opened, space))

    def show(self, opened: OpenModel, space: str) -> None:
        """While a model trains, its earlier scores stay in view until the next are ready."""
        query, known = self.query, self.known(opened, space)
        before, self._in_view = self._in_view, (opened, space, self._session.own_sets.value)
        self._key = opened, space
        if known is not None and self._has_current_sets(known):
            if query.answer is not known:
                query.show(known, known.request)
            self.bring_up_to_date([(opened, space)])
        elif before != self._in_view or not (query.busy or query.stopped or query.problem):
            query.ask(self._request(opened, space), "Scoring")

    def clear(self) -> None:
        self._in_view, self._key = (), None
        self.query.clear()

    def bring_up_to_date(self, wanted: Iterable[_Key]) -> None:
        """Start on the first that is out of date. Ask again at each `changed`."""
        for key in () if self._others.busy else wanted:
            if key not in self._failed and not self._is_current(*key):
                keep, fail = partial(self._keep, key), partial(self._fail, key)
                self._others.run(self._request(*key).run, finished=keep, failed=fail)
                return

    def _request(self, opened: OpenModel, space: str) -> Evaluate:
        own = self._session.own_sets.value
        return Evaluate(opened.model, *by_kind(own), standard=bool(own), sections=True, space=space)

    def _has_current_sets(self, known: Scores) -> bool:
        return {*known.request.analogies, *known.request.pairs} == set(self._session.own_sets.value)

    def _is_current(self, opened: OpenModel, space: str) -> bool:
        """A model in training is scored again only when training itself has scored it, to bound the cost."""
        known, model = self.known(opened, space), opened.model
        if known is None or not self._has_current_sets(known):
            return False
        scored = known.request.model
        if opened.training and scored.run and model.run:
            return len(scored.run.scores) == len(model.run.scores)
        return scored.embedding is model.embedding and scored.name == model.name

    def _keep_answer(self) -> None:
        answer = self.query.answer
        if self._key and answer is not None and answer is not self._known.get(self._key):
            self._keep(self._key, answer)

    def _keep(self, key: _Key, scores: Scores) -> None:
        if key[0] in self._session.models:
            self._known[key] = scores
        self.changed.emit()

    def _fail(self, key: _Key, problem: str) -> None:
        self._failed.add(key)
        self._known.pop(key, None)
        self._session.notify(f"{key[0].title} could not be scored. {problem}", problem=True)
        self.changed.emit()

    def _forget_closed(self) -> None:
        models = self._session.models
        self._known = {key: known for key, known in self._known.items() if key[0] in models}
        self._failed -= {key for key in self._failed if key[0] not in models}
        if self._key and self._key[0] not in models:
            self.clear()
