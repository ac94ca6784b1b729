"""Runs the kernel on threads, a number of steps at a time. Between calls nothing moves."""

import math
from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np

from wordscope.arrays import Doubles
from wordscope.corpus.corpus import Corpus
from wordscope.training.plan import blind_loss, make_plan, tables_for, text_of, useful_threads
from wordscope.training.pool import Pool
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, Settings
from wordscope.training.workload import workload
from wordscope_kernels.training.walk import rate_at, train_steps


class Engine:
    def __init__(self, corpus: Corpus, settings: Settings, schedule_start: int, position: int) -> None:
        work = workload(corpus, settings)
        self._tokens = len(corpus.ids)
        self.threads = useful_threads(settings, work, self._tokens)
        self._text = text_of(corpus, work)
        self.tables = tables_for(settings, work)
        self.plan = make_plan(settings, work, self.tables, self._tokens, schedule_start, self.threads)
        self.pool = Pool(self.plan, settings.dimensions, self.threads)
        self.blind_loss = blind_loss(settings, work, self.tables)
        self.step = -(-position * self.plan.chunks // self._tokens)

        most_tokens = math.ceil(self._tokens / self.plan.chunks) + 2 * self.plan.margin
        if settings.objective == HIERARCHICAL_SOFTMAX:
            most_outputs = int(np.diff(self.tables.path_starts).max())
        else:
            most_outputs = round(work.outputs)
        self.scratches = [self.pool.scratch(each, most_tokens, most_outputs) for each in range(self.threads)]
        self._next_step = np.zeros(1, np.int64)

    @property
    def position(self) -> int:
        return self.step * self._tokens // self.plan.chunks

    @property
    def learning_rate(self) -> float:
        return rate_at(self.plan, self.step)

    def compile(self) -> None:
        self._work(0, last_step=0)

    def helpers(self) -> ThreadPoolExecutor:
        """The threads that work beside the calling one."""
        return ThreadPoolExecutor(max(1, self.threads - 1), "training")

    def advance(self, steps: int, helpers: ThreadPoolExecutor) -> None:
        self._next_step[0] = self.step
        last_step = min(self.step + steps, self.plan.steps)
        others: list[Future[None]] = []
        try:
            others += [helpers.submit(self._work, each, last_step) for each in range(1, self.threads)]
            self._work(0, last_step)
            for other in others:
                other.result()
        finally:
            # After Ctrl+C too, the place in the schedule must be that of the weights.
            wait(others)
            self.step = min(last_step, int(self._next_step[0]))

    def loss_intervals(self) -> Doubles:
        """For each interval measured here: the epoch at its end, its loss sum and its count."""
        totals = np.sum([scratch.losses for scratch in self.scratches], axis=0)
        ends = self.plan.first_step + (np.arange(len(totals)) + 1) * self.plan.steps_per_loss
        intervals: Doubles = np.column_stack([np.minimum(ends, self.step) / self.plan.chunks, totals])
        return intervals[np.flatnonzero(totals[:, 1]), :]

    def _work(self, thread: int, last_step: int) -> None:
        pool, scratch = self.pool, self.scratches[thread]
        train_steps(
            pool.floats, pool.shape, self.plan, self._text, self.tables, scratch, self._next_step, last_step
        )
