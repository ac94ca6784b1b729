"""One example, scored side by side by the three objectives."""

from dataclasses import dataclass
from functools import cache
from typing import Final

import numpy as np
from PySide6.QtCore import QRectF, Qt

from wordscope.figures.fonts import REGULAR, SEMIBOLD
from wordscope.learn.lesson.lesson import OBJECTIVES, Lesson
from wordscope.learn.pictures.arithmetic import WorkedStep
from wordscope.learn.pictures.number_tables import Rows, draw_names, draw_strip, heat_limit, least_rows_height
from wordscope.learn.pictures.numbers import number
from wordscope.learn.pictures.picture import POINTING_HINT, Picture, Working
from wordscope.learn.pictures.sheet import CENTRE, LEFT, MARGIN, RIGHT, Key, Sheet
from wordscope.learn.pictures.stages import STAGE_BAR_HEIGHT, draw_stages
from wordscope.learn.pictures.tree import draw_tree, leaf_chance, leaf_order, leaf_working, turn_chances
from wordscope.training.settings import HIERARCHICAL_SOFTMAX, NEGATIVE_SAMPLING, SOFTMAX

OBJECTIVE_NAMES: Final = {
    SOFTMAX: "Softmax",
    NEGATIVE_SAMPLING: "Negative sampling",
    HIERARCHICAL_SOFTMAX: "Hierarchical softmax",
}
LARGE_VOCABULARY: Final = 100_000
_TOP = STAGE_BAR_HEIGHT + 24
_TOTALS_HEIGHT = 48
_NAMES = 62
_ALONE_WIDTH = 620


@cache
def typical_path_length(words: int) -> int:
    """Where counts follow Zipf's law. The mean length of a Huffman path is close to the entropy in bits."""
    shares = 1 / np.arange(1, words + 1)
    shares /= shares.sum()
    return round(float(-(shares * np.log2(shares)).sum()))


def scoring_picture(lesson: Lesson, *, enlarged: bool = False) -> Picture:
    """`enlarged` shows the chosen objective alone."""
    worked = {objective: WorkedStep.of(lesson, objective) for objective in OBJECTIVES}
    chances = [leaf_chance(lesson, word) for word in range(len(lesson.words))]
    scoring = _Scoring(lesson, worked, chances, enlarged)
    height = _TOP + max(least_rows_height(len(lesson.words)), 120) + _TOTALS_HEIGHT + 2
    description = ". ".join(
        f"{OBJECTIVE_NAMES[name]} touches {len(each.scored)} rows, with a loss of {number(each.step.loss)}"
        for name, each in worked.items()
    )
    return Picture(
        description,
        _ALONE_WIDTH if enlarged else sum(scoring.widths),
        height,
        scoring.draw,
        scoring.explain,
        POINTING_HINT,
    )


@dataclass(frozen=True)
class _Scoring:
    """The column of each key is the number of its objective."""

    lesson: Lesson
    worked: dict[str, WorkedStep]
    leaf_chances: list[float]
    enlarged: bool

    @property
    def widths(self) -> tuple[float, ...]:
        return 350, 430, max(440, 150 + 48 * int(self.lesson.tree.path_lengths.max()))

    def draw(self, sheet: Sheet) -> None:
        edges = np.cumsum([0, *self.widths]) * sheet.width / sum(self.widths)
        lefts = (edges[:-1] + MARGIN).tolist()
        names = [OBJECTIVE_NAMES[objective] for objective in OBJECTIVES]
        chosen = OBJECTIVES.index(self.lesson.settings.objective)
        draw_stages(sheet, names, chosen, () if self.enlarged else lefts, in_order=False)
        rows = Rows.within(_TOP, sheet.height - _TOTALS_HEIGHT - 6, len(self.lesson.words))
        for way, part in enumerate((self._softmax, self._negatives, self._tree)):
            right = float(edges[way + 1]) - 12
            if self.enlarged:
                if way != chosen:
                    continue
                lefts[way] = (sheet.width - _ALONE_WIDTH) / 2 + MARGIN
                right = sheet.width - lefts[way]
            part(sheet, rows, lefts[way], right)
            self._totals(
                sheet,
                QRectF(lefts[way], sheet.height - _TOTALS_HEIGHT, right - lefts[way], _TOTALS_HEIGHT),
                way,
            )

    def explain(self, key: Key) -> Working | None:
        kind, row, way = key
        lesson, tree_step = self.lesson, self.worked[HIERARCHICAL_SOFTMAX].step
        if kind.startswith("z "):
            return Working(self.worked[kind.removeprefix("z ")].score(row).text)
        match kind:
            case "p":
                worked = self.worked[OBJECTIVES[way]]
                working = worked.probability(row)
                return Working(
                    working.text, tuple((f"z {OBJECTIVES[way]}", each, 0) for _, each, _ in working.sources)
                )
            case "L":
                return Working(self.worked[OBJECTIVES[way]].loss().text)
            case "noise":
                total = number(float((lesson.text.counts**0.75).sum()), 3)
                count, share = lesson.text.counts[row], number(lesson.noise[row], 3)
                return Working(
                    f"Its count to the power 0.75, over the sum for all words = {count}^0.75 / {total} = "
                    f"{share}"
                )
            case "node":
                return Working(self.worked[HIERARCHICAL_SOFTMAX].score(int(tree_step.scored[row])).text)
            case "turn":
                up = f"1 / (1 + exp({number(-tree_step.scores[row], 3)}))"
                name, sum_ = ("p(up)", up) if tree_step.labels[row] else ("p(down)", f"1 − {up}")
                return Working(
                    f"{name} = {sum_} = {number(turn_chances(tree_step)[row], 3)}", (("node", row, 0),)
                )
            case "leaf":
                return leaf_working(lesson, row)
            case "rows":
                return Working(
                    (
                        "Softmax scores one row for each word of the vocabulary.",
                        f"The target and {lesson.settings.negatives} draws. A word that is drawn again "
                        "shares its row.",
                        "One row for each node on the path. For a large vocabulary, this is the average "
                        "over a text whose counts follow Zipf’s law.",
                    )[way]
                )
        return None

    def _column(
        self, sheet: Sheet, rows: Rows, left: float, width: float, name: str, align: Qt.AlignmentFlag = LEFT
    ) -> None:
        sheet.text(rows.above(left, width), name, 11, sheet.theme.hint, align=align)

    def _scores(self, sheet: Sheet, rows: Rows, left: float, objective: str) -> None:
        worked = self.worked[objective]
        self._column(sheet, rows, left, 46, "score", CENTRE)
        limit = 2 * heat_limit(worked.weights.input, worked.weights.output)
        for row, place in worked.scored.items():
            draw_strip(
                sheet, rows.rect(row, left, 46), [worked.step.scores[place]], limit, f"z {objective}", row
            )

    def _share(
        self,
        sheet: Sheet,
        rows: Rows,
        place: int,
        left: float,
        right: float,
        share: float,
        key: Key,
        colour: str | None,
    ) -> None:
        sheet.bar(rows.bar(place, left, right - left - 44), share, colour)
        ink, weight = (None, SEMIBOLD) if colour else (sheet.theme.secondary, REGULAR)
        sheet.text(rows.rect(place, right - 42, 42), number(share, 3), 12, ink, weight, RIGHT, key)

    def _softmax(self, sheet: Sheet, rows: Rows, left: float, right: float) -> None:
        step = self.worked[SOFTMAX].step
        draw_names(sheet, rows, left, _NAMES, self.lesson.words, [step.target])
        self._scores(sheet, rows, left + _NAMES, SOFTMAX)
        left += _NAMES + 58
        self._column(sheet, rows, left, right - left, "probability, summing to 1")
        for row, chance in enumerate(step.probabilities):
            self._share(
                sheet,
                rows,
                row,
                left,
                right,
                chance,
                ("p", row, 0),
                sheet.theme.text if row == step.target else None,
            )

    def _negatives(self, sheet: Sheet, rows: Rows, left: float, right: float) -> None:
        theme, worked = sheet.theme, self.worked[NEGATIVE_SAMPLING]
        step, bars = worked.step, (right - left - _NAMES - 124) / 2
        draw_names(sheet, rows, left, _NAMES, self.lesson.words, worked.scored)
        left += _NAMES
        self._column(sheet, rows, left, bars + 60, "chance of being drawn")
        for row, share in enumerate(self.lesson.noise):
            drawn = row in step.scored[1:]
            sheet.bar(
                rows.bar(row, left, bars - 44),
                share / self.lesson.noise.max(),
                theme.accent if drawn else None,
            )
            sheet.text(
                rows.rect(row, left + bars - 42, 42),
                number(share, 3),
                12,
                theme.secondary,
                align=RIGHT,
                key=("noise", row, 0),
            )
        left += bars + 8
        self._scores(sheet, rows, left + 60, NEGATIVE_SAMPLING)
        self._column(sheet, rows, right - bars, bars, "sigmoid")
        for row, place in worked.scored.items():
            times, colour = worked.times(row), theme.text if row == step.target else theme.accent
            role = "target" if row == step.target else "drawn" + f" ×{times}" * (times > 1)
            sheet.text(rows.rect(row, left, 56), role, 11, colour, SEMIBOLD, CENTRE)
            self._share(
                sheet, rows, row, right - bars, right, step.probabilities[place], ("p", row, 1), colour
            )

    def _tree(self, sheet: Sheet, rows: Rows, left: float, right: float) -> None:
        theme, step, names = sheet.theme, self.worked[HIERARCHICAL_SOFTMAX].step, right - _NAMES - 44
        self._column(sheet, rows, left, names - left, "probability of each turn on the path")
        self._column(sheet, rows, right - 60, 60, "product", RIGHT)
        draw_tree(sheet, rows, left, names - 6, self.lesson.tree, step)
        for place, word in enumerate(leaf_order(self.lesson.tree)):
            ink, weight = (None, SEMIBOLD) if word == step.target else (theme.secondary, REGULAR)
            sheet.text(rows.rect(place, names, _NAMES), self.lesson.words[word], 12, ink, weight)
            sheet.text(
                rows.rect(place, right - 42, 42),
                number(self.leaf_chances[word], 3),
                12,
                ink,
                weight,
                RIGHT,
                ("leaf", word, 0),
            )

    def _totals(self, sheet: Sheet, area: QRectF, way: int) -> None:
        worked, theme = self.worked[OBJECTIVES[way]], sheet.theme
        large = (
            f"{LARGE_VOCABULARY:,}",
            str(len(worked.step.scored)),
            f"about {typical_path_length(LARGE_VOCABULARY)}",
        )[way]
        sheet.rule(area.x(), area.right(), area.y())
        left = area.x()
        for name, value, key, share in (
            ("Loss, on its own scale", number(worked.step.loss), ("L", 0, way), 0.38),
            ("Rows of W′", f"{len(worked.scored)} of {len(worked.weights.output)}", ("rows", 0, way), 0.27),
            (f"Of {LARGE_VOCABULARY:,} words", large, ("rows", 1, way), 0.35),
        ):
            width = share * area.width() - 4
            sheet.text(QRectF(left, area.y() + 4, width, 16), name, 11, theme.hint)
            sheet.text(QRectF(left, area.y() + 20, width, 24), value, 18, weight=SEMIBOLD, key=key)
            left += width + 4
