"""The centre of the Word page: a chart, the nearest words in each group, and the sentences behind a point."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from wordscope.analyses.uses import WordUses
from wordscope.figures.study import closeness_chart, contrast_chart, path_chart, rate_chart
from wordscope.study.quotes import Quotes
from wordscope.study.word import Contrast, WordStudy
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.parts import StudyChart, heading
from wordscope.ui.study.quotes_view import QuotesView
from wordscope.ui.study.word.nearest import NearestGrid
from wordscope.ui.widgets.buttons import icon_button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row, scrolling, splitter
from wordscope.ui.widgets.form_fields import narrow_box
from wordscope.ui.widgets.header import HeaderBar
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.text import Text

CLOSENESS, RATE, PATH, CONTRAST = "closeness", "rate", "path", "contrast"
_CONTRASTED_WORDS = 5


class Evidence(QWidget):
    word_chosen = Signal(str)

    def __init__(self, session: Session, query: Query[WordUses]) -> None:
        super().__init__()
        self._query = query
        self.group = 0
        self.contrast = Query[Contrast](session.jobs, self, live=True)
        self.views = Segmented(
            "Chart", {name: name.capitalize() for name in (CLOSENESS, RATE, PATH, CONTRAST)}, "tab"
        )
        self.chart, self.nearest, self.quotes = StudyChart("Study chart"), NearestGrid(), QuotesView(session)
        self.export = ResultMenu(session, "Word study", query, text="Export", figure=self.chart.figure)
        self.sides = narrow_box("First group"), narrow_box("Second group")
        self._pair = panel(
            row(
                self.sides[0],
                Text("against", "label"),
                self.sides[1],
                STRETCH,
                Text("Picked for their gaps, so no test", "hint"),
                margins=(16, 6, 16, 0),
            ),
            "",
        )
        for box in self.sides:
            box.setMinimumContentsLength(10)
            box.activated.connect(self._set_apart)
        self._nearest_title = Text(role="title")
        copy = icon_button("copy", "Copy the nearest words", self.nearest.copy_all)
        hint = Text("Double-click a word to study it", "hint")
        top = panel(
            column(HeaderBar(self.views, STRETCH, self.export), self._pair, scrolling(self.chart), spacing=0),
            "",
        )
        top.setMinimumHeight(200)
        middle = panel(column(heading(self._nearest_title, STRETCH, hint, copy), self.nearest, spacing=0), "")
        rows = splitter("study-word", top, middle, self.quotes, vertical=True)
        rows.setSizes([4400, 3000, 2500])
        self.setLayout(column(rows))
        self._aligning = QTimer(self, singleShot=True, interval=0)
        self._aligning.timeout.connect(self._align)
        self.chart.laid_out.connect(self._aligning.start)
        self.views.changed.connect(self.show_view)
        self.chart.point_chosen.connect(self._choose_point)
        self.nearest.group_chosen.connect(self.show_group)
        self.nearest.word_chosen.connect(self.word_chosen)
        self.contrast.answered.connect(self.draw)
        query.answered.connect(self._take_answer)
        self._names: tuple[str, ...] = ()
        self._pair.hide()

    @property
    def study(self) -> WordStudy | None:
        return self._query.answer.studies[0] if self._query.answer else None

    def show_view(self, name: str) -> None:
        self.views.set_value(name)
        self._pair.setHidden(name != CONTRAST)
        if name == CONTRAST and self.contrast.answer is None:
            self._set_apart()
        self.draw()

    def draw(self) -> None:
        found, study, theme = self._query.answer, self.study, current_theme()
        if found is None or study is None:
            return
        view, contrast = self.views.value, self.contrast.answer
        if view == PATH:
            self.chart.show_result(path_chart(study, theme), found)
        elif view == CONTRAST and contrast:
            self.chart.show_result(replace(contrast_chart(study, contrast, theme), naming="none"), found)
        elif view != CONTRAST:
            draw = closeness_chart if view == CLOSENESS and study.near else rate_chart
            self.chart.show_result(draw(study, theme), found, self.group if len(study.groups) > 1 else None)
        self.nearest.mark(self.group if len(study.groups) > 1 else None)

    def show_group(self, group: int) -> None:
        if study := self.study:
            self._show_sentences(
                group, "Most typical sentences", study.groups[group].name, partial(study.typical, group)
            )

    def show_sense(self, sense: int, group: int | None) -> None:
        if (study := self.study) is None:
            return
        own, about = study.senses[sense], f"as {study.senses[sense].name}"

        def sentences() -> Quotes:
            usage = study.usage
            return (
                own.sentences
                if group is None
                else own.sentences.within(usage.grouping.codes == usage.codes[group])
            )

        about += "" if group is None else f"  ·  {study.groups[group].name}"
        self._show_sentences(
            self.group if group is None else group, "Most typical sentences", about, sentences
        )

    def _show_sentences(self, group: int, title: str, about: str, work: Callable[[], Quotes]) -> None:
        if found := self._query.answer:
            self.group = group
            self.quotes.ask(title, "" if about == "all" and not found.grouping.column else about, found, work)
            self.draw()

    def _take_answer(self) -> None:
        found, study = self._query.answer, self.study
        self.contrast.clear()
        if found is None or study is None:
            self.quotes.query.clear()
            return
        names, grouping = study.usage.names, found.grouping
        by_size = sorted(range(len(names)), key=lambda at: -study.groups[at].uses)
        if names != self._names:
            self._names, self.group = names, by_size[0]
            ends = (0, len(names) - 1) if grouping.ordered else sorted(by_size[:2]) * 2
            for box, end in zip(self.sides, ends, strict=False):
                box.clear()
                box.addItems(names)
                box.setCurrentIndex(end)
        for view in (PATH, CONTRAST):
            self.views.set_available(
                view, None if len(names) > 1 else "It needs two groups with enough uses."
            )
        where = f" in each {grouping.noun}" if grouping.noun == "period" else f" by {grouping.noun}"
        self._nearest_title.setText("Nearest words" + where * bool(grouping.column))
        self.nearest.show_study(study, found)
        self.show_view(self.views.value if len(names) > 1 or self.views.value == RATE else CLOSENESS)
        self.show_group(self.group)

    def _set_apart(self) -> None:
        if (study := self.study) is None or len(study.groups) < 2:
            return
        first, second = (box.currentIndex() for box in self.sides)
        if first == second:
            # The box that was not just chosen gives way.
            other = self.sides[self.sender() is self.sides[0]]
            other.setCurrentIndex((first + 1) % len(study.groups))
            first, second = (box.currentIndex() for box in self.sides)
        self.contrast.run(partial(study.set_apart, first, second, _CONTRASTED_WORDS))

    def _choose_point(self, series: int, place: int) -> None:
        study, contrast, view = self.study, self.contrast.answer, self.views.value
        if study is None:
            return
        if view == CONTRAST and contrast:
            own, other = (study.groups[contrast.groups[side]].name for side in (series, 1 - series))
            work = partial(contrast.sentences.__getitem__, series)
            self._show_sentences(
                contrast.groups[series], "Most telling sentences", f"{own}, unlike {other}", work
            )
        elif view == PATH and series and study.path:
            self.word_chosen.emit(study.path.words[place])
        elif view != CONTRAST:
            self.show_group(place)

    def _align(self) -> None:
        scene = self.chart.scene
        plot, upright = scene.notes.plot, bool(self.chart.chart.x.names) and scene.zoom is None
        self.nearest.align((plot.left(), plot.right()) if upright else None)
