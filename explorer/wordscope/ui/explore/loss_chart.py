"""The loss of a run as a chart, over those of earlier runs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordscope.core.arrays import Doubles
from wordscope.core.options import options_of
from wordscope.core.wording import counted
from wordscope.figures.charts.chart import Axis, Chart, Series, look
from wordscope.figures.theme import Theme
from wordscope.training.model import Run
from wordscope.training.settings import Settings

# Each point is averaged with this share of the planned run on either side.
_SMOOTHING = 0.02
MOST_EARLIER_RUNS = 3
# These change how well a run predicts. Every other setting changes what it predicts, or how that is scored.
_SAME_TASK = {"dimensions", "epochs", "learning_rate", "threads", "seed", "runs"}


class LossHistory(NamedTuple):
    name: str
    settings: Settings
    # Rows of an epoch and a loss.
    losses: Doubles


def comparable(run: Run, other: Run) -> bool:
    """Whether both losses measure one task: the same tokens, predictions and scoring."""
    fixed = options_of(Settings).keys() - _SAME_TASK - set(run.settings.unused)
    return run.corpus_fingerprint == other.corpus_fingerprint and all(
        getattr(run.settings, field) == getattr(other.settings, field) for field in fixed
    )


def smoothed(history: LossHistory) -> Doubles:
    """A centred mean. It narrows towards the start, where a wide one would hide the steep fall."""
    epochs, losses = history.losses.T
    reach = np.minimum(_SMOOTHING * history.settings.epochs, (epochs - epochs[:1]) / 2)
    first, last = np.searchsorted(epochs, epochs - reach), np.searchsorted(epochs, epochs + reach, "right")
    sums = np.concatenate([[0], np.cumsum(losses)])
    means: Doubles = (sums[last] - sums[first]) / (last - first)
    return means


def loss_chart(shown: LossHistory, earlier: Sequence[LossHistory], theme: Theme, left_out: int = 0) -> Chart:
    """`left_out` counts the models whose loss cannot be compared with the one shown."""
    epochs, losses = shown.losses.T
    means = smoothed(shown)
    colours = (theme.hint, theme.clusters[0], theme.clusters[1])
    others = [
        Series(_name(each, shown), each.losses[:, 0], smoothed(each), colour, width=1.25, dash=look(place)[0])
        for place, (each, colour) in enumerate(zip(earlier, colours, strict=False), 1)
    ]
    curves = (
        Series("Smoothed", epochs, means, theme.accent, width=2),
        Series("Raw", epochs, losses, theme.accent, width=1, opacity=0.3, readable=False),
        *others,
    )
    omitted = f" · {counted(left_out, 'other model')} left out as not comparable" if left_out else ""
    return Chart(
        curves,
        Axis(
            "Epoch", (0, max(each.settings.epochs for each in (shown, *earlier[: len(others)]))), whole=True
        ),
        Axis(f"Mean loss per prediction{omitted}", _loss_range(curves, shown.settings.epochs)),
        flag=f"{means[-1]:.3f}" if len(means) else "",
        title=f"Training loss of {shown.name}",
        caption=f"Smoothed is the mean within {_SMOOTHING:.0%} of the run on either side.",
        caveats=("A lower loss does not always mean better vectors.",),
    )


def _loss_range(curves: Sequence[Series], epochs: int) -> tuple[float, float]:
    """The first steps start so high that they would flatten the rest, so they may run off the top."""
    x, y = np.concatenate([each.x for each in curves]), np.concatenate([each.y for each in curves])
    settled = y[x >= min(_SMOOTHING * epochs, x.max() / 4)]
    low, high = y.min(), min(y.max(), 2 * settled.max() - settled.min())
    return low - 0.08 * (high - low), high + 0.08 * (high - low)


def _name(history: LossHistory, beside: LossHistory) -> str:
    """Such as "Run 1 (dimensions 25)": the first setting that sets a run apart."""
    name = history.name[:1].upper() + history.name[1:]
    for field, option in options_of(Settings).items():
        value = getattr(history.settings, field)
        if field in _SAME_TASK and value != getattr(beside.settings, field):
            return f"{name} ({option.label.lower()} {value:.10g})"
    return name
