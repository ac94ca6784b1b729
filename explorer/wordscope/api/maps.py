"""The places of words on a map."""

from typing import Any

from wordscope.analyses.binding import Binder, options_taken_by, refuse_unknown
from wordscope.analyses.map import Map
from wordscope.analyses.request import inputs_of
from wordscope.api.calls import run, tell
from wordscope.core.arrays import Floats
from wordscope.projection.layout import USUAL_WORDS
from wordscope.training.model import Model


def project(
    model: Model, method: str = "tsne", words: int = USUAL_WORDS, **options: Any
) -> tuple[list[str], Floats]:
    """The words of `map`, and an array of their x and y. It takes the same options."""
    refuse_unknown(options, [*inputs_of(Map), *options_taken_by(Map)])
    request = run(Binder({"model": model, "method": method, "words": words} | options).request(Map))
    layout, notices = run(request.places())
    tell(notices)
    return [request.model.vocabulary.words[row] for row in layout.rows.tolist()], layout.points
