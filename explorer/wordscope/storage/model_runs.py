"""The members of a .wordscope file that hold its separate runs and its head start."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordscope.core.tasks import Task
from wordscope.storage.dataclass_json import from_json
from wordscope.storage.zip_arrays import Members
from wordscope.training.model import HeadStart, LaterRun, Model
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.runs import PackedRun


def run_arrays(model: Model, precision: type) -> dict[str, tuple[NDArray[Any], type]]:
    """By member name, each array and the type to store it as."""
    arrays: dict[str, tuple[NDArray[Any], type]] = {}
    for matrix, runs in (("input", model.embedding.runs), ("output", model.output_runs)):
        for number, run in enumerate(runs, 1):
            arrays[f"run-{number}-{matrix}"] = run.codes, np.int8
            arrays[f"run-{number}-{matrix}-scales"] = run.scales, np.float32
    for number, each in enumerate(model.waiting, 1):
        arrays[f"waiting-{number}-input"] = each.embedding.matrix, precision
        arrays[f"waiting-{number}-output"] = each.output_matrix, precision
        if each.embedding.subwords:
            arrays[f"waiting-{number}-subwords"] = each.embedding.subwords.matrix, precision
        arrays[f"waiting-{number}-place"] = np.array([each.position, each.schedule_start]), np.int64
    if model.head_start:
        arrays["start-rows"] = model.head_start.rows, np.int32
        arrays["start-input"] = model.head_start.vectors, precision
    return arrays


def with_runs(model: Model, members: Members, arrays: tuple[str, ...], words: int) -> Task[Model]:
    """`words` is the number in the file, of which the model may have only the first."""
    embedding, outputs = model.embedding, model.output_matrix
    shape = (words, embedding.dimensions)
    runs = yield from _packed(members, arrays, "input", shape, len(embedding))
    model = replace(model, embedding=replace(embedding, runs=runs))
    if outputs is None:
        return model
    output_runs = yield from _packed(members, arrays, "output", outputs.shape, len(outputs))
    if len(output_runs) != len(runs):
        raise ValueError("its runs do not match each other")
    waiting = yield from _waiting(model, members, arrays)
    return replace(model, output_runs=output_runs, waiting=waiting)


def _packed(
    members: Members, arrays: tuple[str, ...], matrix: str, shape: tuple[int, ...], rows: int
) -> Task[tuple[PackedRun, ...]]:
    runs: list[PackedRun] = []
    while (name := f"run-{len(runs) + 1}-{matrix}") in arrays:
        codes = yield from members.array(name, np.int8, shape, rows)
        scales = yield from members.array(f"{name}-scales", np.float32, shape[:1], rows)
        if not np.isfinite(scales).all():
            raise ValueError(f"{name}-scales.npy is not finite")
        runs.append(PackedRun(codes, scales))
    if len(runs) == 1:
        raise ValueError("all but one of its runs are missing")
    return tuple(runs)


def _waiting(model: Model, members: Members, arrays: tuple[str, ...]) -> Task[tuple[LaterRun, ...]]:
    run, dimensions = model.run, model.embedding.dimensions
    waiting: list[LaterRun] = []
    while run and f"{(name := f'waiting-{len(waiting) + 1}')}-place" in arrays:
        position, start = (yield from members.array(f"{name}-place", np.int64, (2,))).tolist()
        if not 0 <= start <= position <= run.settings.epochs * run.tokens_per_epoch:
            raise ValueError("a run's place in the schedule is impossible")
        inputs = yield from members.array(f"{name}-input", np.float32, (model.trained_words, dimensions))
        shape = (run.settings.output_rows(len(inputs)), dimensions)
        outputs = yield from members.array(f"{name}-output", np.float32, shape)
        if subwords := model.embedding.subwords:
            matrix = yield from members.array(f"{name}-subwords", np.float32, subwords.matrix.shape)
            subwords = replace(subwords, matrix=matrix)
        embedding = Embedding(model.vocabulary, inputs, subwords=subwords)
        waiting.append(LaterRun(embedding, outputs, position, start))
    return tuple(waiting)


def read_head_start(members: Members, stored: Any, embedding: Embedding) -> Task[HeadStart | None]:
    if not stored:
        return None
    rows = yield from members.array("start-rows", np.int32, (None,))
    vectors = yield from members.array("start-input", np.float32, (len(rows), embedding.dimensions))
    if (rows < 0).any():
        raise ValueError("start-rows.npy is out of range")
    opened = rows < len(embedding)
    return from_json(HeadStart, stored, rows=rows[opened], vectors=vectors[opened])
