"""A lesson as one JSON file, to hand out. docs/learn.md describes the format."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

import numpy as np

from wordscope.core.arrays import Doubles
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.io.atomic import write_whole
from wordscope.learn.lesson.lesson import (
    BOUNDS,
    FIRST_SETTINGS,
    LARGEST_WEIGHT,
    OBJECTIVES,
    REACH,
    Lesson,
    Moment,
    Weights,
    check_settings,
)
from wordscope.learn.lesson.losses import LossHistory
from wordscope.learn.lesson.text import read_lesson_text
from wordscope.storage.dataclass_json import check_version, from_json, to_json

FORMAT: Final = "wordscope-lesson"
VERSION: Final = 1
# The largest lesson takes a tenth of this.
_MOST_BYTES: Final = 1_000_000
_SETTINGS: Final = ("architecture", "objective", *BOUNDS)

_Matrix = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class _Model:
    objective: str
    input: _Matrix
    output: _Matrix
    loss_span: int
    loss_sums: tuple[float, ...]


@dataclass(frozen=True)
class _Contents:
    sentences: str
    words: tuple[str, ...]
    example: tuple[int, ...]
    steps: int
    epochs: float
    trained: bool
    typed: bool
    two_vectors: _Matrix
    models: tuple[_Model, ...]


def lesson_bytes(lesson: Lesson) -> bytes:
    """The lesson as it stands. Its numbers are written in full, so that it goes on exactly the same."""
    now, models = lesson.moment, []
    for objective, weights in now.weights.items():
        first, second = (tuple(map(tuple, each)) for each in (weights.input, weights.output))
        losses = lesson.losses[objective]
        models.append(_Model(objective, first, second, losses.span, tuple(losses.sums)))
    contents = _Contents(
        lesson.text.typed,
        lesson.words,
        now.place,
        now.steps,
        now.epochs,
        lesson.trained,
        now.typed,
        lesson.two_vectors,
        tuple(models),
    )
    settings = {name: getattr(lesson.settings, name) for name in _SETTINGS}
    stored = {"format": FORMAT, "version": VERSION, "settings": settings, **to_json(contents)}
    return json.dumps(stored, ensure_ascii=False, indent=1).encode() + b"\n"


def write_lesson(content: bytes, path: Path) -> None:
    write_whole(path, content)


def read_lesson(path: Path) -> Task[Lesson]:
    try:
        if path.stat().st_size > _MOST_BYTES or not path.is_file():
            raise WordscopeError(f"{path.name} is not a lesson: a lesson is a file of under 1 MB.")
        content = path.read_bytes()
    except OSError as error:
        raise WordscopeError(f"Cannot open {path}: {error.strerror or error}.") from error
    return (yield from parse_lesson(content, path.name))


def parse_lesson(content: bytes, name: str) -> Task[Lesson]:
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError) as error:
        cause = f"line {error.lineno} is" if isinstance(error, json.JSONDecodeError) else "it is"
        raise WordscopeError(f"{name} is not a lesson, or is damaged: {cause} not valid JSON.") from error
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise WordscopeError(f"{name} is not a lesson. Lessons are saved from Learn’s Lesson menu.")
    try:
        check_version(stored, VERSION, name)
        return (yield from _lesson_of(from_json(_Contents, stored), stored.get("settings")))
    except ValueError as error:
        raise WordscopeError(f"{name} is damaged: {str(error).rstrip('.')}.") from error


def _lesson_of(contents: _Contents, stored_settings: object) -> Task[Lesson]:
    if not isinstance(stored_settings, dict) or any(stored_settings.get(name) is None for name in _SETTINGS):
        raise ValueError("some of its settings are missing")
    try:
        check_settings(settings := {name: stored_settings[name] for name in _SETTINGS})
        first_settings = replace(FIRST_SETTINGS, **settings)
        text = yield from read_lesson_text(contents.sentences)
    except WordscopeError as error:
        raise ValueError(str(error)) from error
    if sorted(text.words) != sorted(contents.words):
        raise ValueError("its words are not those of its sentences")
    lesson = Lesson(text.reordered(contents.words), first_settings)
    place = next((each.place for each in lesson.examples if each.place == contents.example), None)
    if place is None:
        raise ValueError("its example is not in its sentences")
    if not 0 <= contents.epochs <= contents.steps:
        raise ValueError("its steps or epochs are wrong")
    if sorted(model.objective for model in contents.models) != sorted(OBJECTIVES):
        raise ValueError("it needs one model for each objective")
    weights, losses = {}, {}
    for model in contents.models:
        first = _matrix(
            model.input, (len(lesson.words), lesson.settings.dimensions), f"W for {model.objective}"
        )
        second = _matrix(model.output, lesson.output_shape(model.objective), f"W′ for {model.objective}")
        weights[model.objective] = Weights(first, second)
        if not all(abs(each) < 1e18 for each in model.loss_sums):
            raise ValueError("one of its losses is wrong")
        losses[model.objective] = LossHistory.restored(contents.steps, model.loss_span, model.loss_sums)
    vectors = _matrix(contents.two_vectors, (2, 2), "pair of vectors")
    if (abs(vectors) > REACH).any():
        raise ValueError("its pair of vectors lies outside the grid")
    (ax, ay), (bx, by) = vectors.tolist()
    lesson.two_vectors = (ax, ay), (bx, by)
    lesson.trained = contents.trained
    lesson.open_at(Moment(place, contents.steps, contents.epochs, weights, contents.typed), losses)
    return lesson


def _matrix(rows: _Matrix, shape: tuple[int, int], name: str) -> Doubles:
    if [len(row) for row in rows] != [shape[1]] * shape[0]:
        raise ValueError(f"its {name} should have {shape[0]} rows of {shape[1]} numbers")
    matrix = np.array(rows, np.float64)
    if not (abs(matrix) <= LARGEST_WEIGHT).all():
        raise ValueError(
            f"its {name} holds a value that is not between −{LARGEST_WEIGHT:g} and {LARGEST_WEIGHT:g}"
        )
    return matrix
