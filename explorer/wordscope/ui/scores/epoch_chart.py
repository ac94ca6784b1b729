"""A run's scores by epoch, as a chart."""

from collections.abc import Sequence

import numpy as np

from wordscope.figures.curves import Chart, Curve
from wordscope.figures.theme import Theme
from wordscope.training.model import Run

_MOST_DOTS = 30


def set_colour(place: int, theme: Theme) -> str:
    return theme.clusters[(place - 1) % len(theme.clusters)] if place else theme.accent


def epoch_chart(run: Run, set_names: Sequence[str], chosen: str, theme: Theme) -> Chart:
    """The chosen set is the main curve. A set that is no longer open keeps its curve."""
    curves = []
    for place, name in enumerate(dict.fromkeys([*set_names, *(point.name for point in run.scores)])):
        points = np.array([(point.epoch, point.score) for point in run.scores if point.name == name])
        if len(points):
            colour, dots = set_colour(place, theme), len(points) <= _MOST_DOTS
            curves.append(
                Curve(
                    name, points[:, 0], points[:, 1], colour, width=2.25 if name == chosen else 1.5, dots=dots
                )
            )
    curves.sort(key=lambda curve: curve.name != chosen)
    scores = [point.score for point in run.scores]
    return Chart(
        tuple(curves),
        x_label="Epoch",
        x_range=(0, run.settings.epochs),
        y_range=(min(0, *scores), 1.1 * max(0.1, *scores)),
        whole_x=True,
    )
