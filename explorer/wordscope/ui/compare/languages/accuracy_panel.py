"""P@1, P@5 and P@10, beside coverage."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from wordscope.analyses.align import Aligned
from wordscope.comparison.accuracy import RANKS
from wordscope.comparison.alignment import ON_SHARED_WORDS
from wordscope.core.wording import counted
from wordscope.ui.compare.languages.pairs_box import PairsBox
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.pane import fade
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.text import Text, set_tip
from wordscope.vectors.intervals import shown_share_interval

_STEPS = 1000
_SCORED = "Scored by CSLS on the full vectors, with word pairs that played no part in the alignment."


class AccuracyPanel(QWidget):
    def __init__(
        self, session: Session, query: Query[Aligned], test_pairs: PairsBox, exports: Sequence[Step]
    ) -> None:
        super().__init__()
        self._query = query
        self.figures = {k: Text(role="key") for k in RANKS}
        self.intervals = {k: Text(role="hint") for k in RANKS}
        self._bars = {k: QProgressBar(textVisible=False, maximum=_STEPS) for k in RANKS}
        self.coverage, self.note = Text(role="number"), Text(role="hint", wrap=True)
        self.export = ResultMenu(session, "Accuracy", query, extra=exports)
        self.old = Text("Old result", "status")
        lines = []
        for k in RANKS:
            name, meaning = Text(f"P@{k}", "title"), "First" if k == 1 else f"Top {k}"
            name.setFixedWidth(40)
            self._bars[k].setAccessibleName(f"P@{k}")
            self.intervals[k].setFixedWidth(self.intervals[k].fontMetrics().horizontalAdvance("100–100%"))
            self.intervals[k].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            set_tip(self.intervals[k], "The 95% interval: where it could lie on other test words.")
            line = row(name, Text(meaning, "label"), STRETCH, self.figures[k], self.intervals[k], spacing=6)
            lines.append(column(line, self._bars[k], spacing=3))
        self._scores = panel(
            column(row(Text("Coverage", "label"), STRETCH, self.coverage), *lines, spacing=7), ""
        )
        self.title = Text(role="title")
        heading = row(self.title, STRETCH, self.old, self.export)
        pairs = row(Text("Test pairs", "label"), test_pairs, spacing=24, grows=test_pairs)
        self.setLayout(column(heading, self._scores, pairs, self.note, spacing=8, margins=(16, 6, 16, 16)))
        self._scores.hide()
        query.answered.connect(self._show)
        query.changed.connect(self._mark_old)
        self._show()
        self._mark_old()

    def _mark_old(self) -> None:
        self.old.setVisible(self._query.old)
        for part in (self._scores, self.note):
            fade(part, self._query.old)

    def _show(self) -> None:
        aligned = self._query.answer
        accuracy = aligned.accuracy if aligned else None
        self.export.setVisible(aligned is not None)
        self.note.setText(_about_score(aligned))
        # Words spelled alike are mostly names and numbers, and far easier than real translations.
        alike = accuracy is not None and not accuracy.pairs.from_dictionary
        self.title.setText("Accuracy on shared words" if alike else "Held-out accuracy")
        # Once shown, the figures keep their room, or the panel would scroll away during the next alignment.
        self._scores.setVisible(accuracy is not None or not self._scores.isHidden())
        for k in RANKS:
            self.figures[k].setText(f"{accuracy.precision(k):.1%}" if accuracy else "–")
            self.intervals[k].setText(shown_share_interval(*accuracy.interval(k)) if accuracy else "")
            self._bars[k].setValue(round(accuracy.precision(k) * _STEPS) if accuracy else 0)
        covered = f"{len(accuracy.trials):,} of {counted(accuracy.total, 'word')}" if accuracy else "–"
        self.coverage.setText(covered)


def _about_score(aligned: Aligned | None) -> str:
    if aligned is None:
        return "Align two models to score their translations."
    if aligned.accuracy is None:
        return "There are no pairs to score on. Open or type some."
    if not aligned.accuracy.pairs.from_dictionary:
        return f"{ON_SHARED_WORDS} Open word pairs to test those."
    return _SCORED
