"""Word arithmetic: "a is to b as c is to ?", and any other sum of words."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from wordscope.analyses.analogy import Analogy, Completion
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.projects.open_items import OpenModel
from wordscope.text.vocabulary import Vocabulary
from wordscope.ui.queries.analogy_form import AnalogyForm
from wordscope.ui.queries.analogy_plot import AnalogyPlot
from wordscope.ui.queries.asking import ask_current, live_query
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.results.notes import notes_of
from wordscope.ui.results.pane import ResultPane, get_a_model
from wordscope.ui.runtime.actions import Step
from wordscope.ui.runtime.session import Session, ShownAnalogy
from wordscope.ui.widgets.buttons import button, icon_button
from wordscope.ui.widgets.containers import STRETCH, column, panel, row
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.header import PanelHeader
from wordscope.ui.widgets.ranked_words import RankedWord, RankedWords
from wordscope.ui.widgets.segmented import Segmented
from wordscope.ui.widgets.text import Text, plain_caption, set_tip
from wordscope.ui.widgets.word_field import WordField
from wordscope.vectors.analogy import ADD, MULTIPLY
from wordscope.vectors.arithmetic import Term, as_proportion, spell, split_expected
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.neighbours import find_vector

_HEIGHT_FOR_PLOT, _HEIGHT_FOR_OPTIONS = 200, 280
_ANSWERS = 20
_COMMON_WORDS = 30_000
_PATTERN = "a is to b as c is to ?"


class AnalogyPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # What the panel itself last asked. It gives way to another example's suggestion; a user's does not.
        self._suggested: object = None
        self._expected = ""

        self.method = Segmented("Method", {ADD: "Add", MULTIPLY: "Multiply"})
        set_tip(self.method.buttons[ADD], "3CosAdd: the words nearest to the sum of the vectors.")
        set_tip(
            self.method.buttons[MULTIPLY], "3CosMul: multiplies the similarities, so no one word dominates."
        )
        self.form = AnalogyForm()
        self.sentence = Text(_PATTERN, "hint")
        # What it could say, from the fullest to the shortest.
        self._wordings: tuple[str, ...] = (_PATTERN,)
        self.sentence.installEventFilter(self)
        self.switch_button = button("Arithmetic", self.form.switch, "link")
        self.more_button = button("More", self._unfold, "link")
        set_tip(self.more_button, "Allow the input words as answers, or rank a word that you expect.")
        self._unfolded = False
        self.examples_button = icon_button("book", "Suggested analogies")
        self.examples = QMenu(self.examples_button)
        self.examples_button.setMenu(self.examples)
        self.plot = AnalogyPlot()
        self.table = RankedWords(session, "Analogy answers", "Score")
        self.leave_out = QCheckBox("Leave out inputs")
        self.leave_out.setChecked(True)
        set_tip(self.leave_out, "Without this, the best answer is often one of the words that you typed.")
        self.expected = WordField("Expected word", "Expected")
        set_tip(self.expected, "Type the answer that you expect, to see where it ranks.")
        self.rank = Text(role="number")
        self.query = live_query(session, self)
        self.export = ResultMenu(session, "Analogy", self.query, figure=self.plot.figure)
        self._lay_out()
        self._fit_plot()

        self.query.answered.connect(self._show)
        changes = (self.form.changed, self.method.changed, self.leave_out.toggled)
        self._follower = follow(
            self, self._refresh, session.vectors_changed, session.corpus_changed, *changes
        )
        self.expected.chosen.connect(self._expect)
        self.expected.editingFinished.connect(self._expect)
        self.plot.word_clicked.connect(session.selection.select)
        session.word_colours.changed.connect(self._recolour)
        session.analogy_requested.connect(self.ask)
        session.analysis_requested.connect(self._come_forward)
        session.current_changed.connect(self._suggest)
        self._suggest()
        session.keep_view("analogy", self._view, self._restore_view)

    def ask(self, text: str) -> None:
        """Such as "king - man + woman", or the same with "= queen"."""
        self._suggested = None
        expression, expected = split_expected(text)
        self.form.set_expression(expression.strip())
        self.expected.setText(expected or "")
        self._expect()

    def _view(self) -> dict[str, Any]:
        """An example's suggestion comes back with the example, so only the user's own question is stored."""
        question = self.form.question
        own = _with_expected(question, self._expected)[1] if question and question != self._suggested else ""
        return {"question": own, "method": self.method.value, "leave_out": self.leave_out.isChecked()}

    def _restore_view(self, view: dict[str, Any]) -> None:
        self.method.buttons[view.get("method", ADD)].click()
        self.leave_out.setChecked(bool(view.get("leave_out", True)))
        self.ask(view.get("question", ""))
        self._suggest()

    def _lay_out(self) -> None:
        header = PanelHeader("Analogy", self.examples_button, self.method, self.export)
        in_words = row(self.sentence, self.switch_button, self.more_button, grows=self.sentence)
        question = column(self.form, in_words, spacing=3, margins=(16, 8, 16, 4))
        self.table.setMinimumHeight(72)
        self.expected.setFixedWidth(88)
        footer = row(self.leave_out, STRETCH, self.rank, self.expected, spacing=6, margins=(6, 4, 6, 8))
        self._options = panel(footer, "")
        self._plot_card = panel(row(self.plot, margins=(6, 0, 6, 2)), "")
        self._plot_card.setMaximumHeight(152)
        self._plot_card.setMinimumHeight(1)
        answers = column(self._plot_card, self.table, self._options, spacing=0, margins=(10, 0, 10, 0))
        answers.setStretch(0, 4)
        answers.setStretch(1, 3)
        self._answers = panel(answers, "")
        self._answers.installEventFilter(self)
        self.pane = ResultPane(
            self._session, self.query, self._answers, correct=self.form.correct, origin=False
        )
        self.setLayout(column(header, question, self.pane, spacing=0, grows=self.pane))

    def _suggest(self) -> None:
        opened = self._session.current
        suggestions = opened.suggestions.analogies if opened else ()
        self.examples.clear()
        for expression in suggestions:
            self.examples.addAction(plain_caption(expression), partial(self.ask, expression))
        self.examples_button.setVisible(bool(suggestions))
        if self.form.question in (None, self._suggested):
            self.ask(suggestions[0] if suggestions else "")
            self._suggested = self.form.question

    def _recolour(self) -> None:
        self.plot.set_colours(self._session.word_colours.value)

    def _expect(self) -> None:
        self._expected = self.expected.text().strip()
        self._follower.request()

    def _refresh(self) -> None:
        model, question = self._session.model, self.form.question
        self.form.setEnabled(model is not None)
        self.form.set_vocabulary(model.vocabulary if model else None)
        self.expected.set_vocabulary(model.vocabulary if model else None)
        self.switch_button.setText("Three words" if self.form.is_free else "Arithmetic")
        self._invite()
        if model is None or question is None:
            self.query.clear()
            return
        plain, expression = _with_expected(question, self._expected)
        allow_inputs, space = not self.leave_out.isChecked(), self._session.space
        request = Analogy(
            model,
            expression,
            _ANSWERS,
            self.method.value,
            allow_inputs,
            space=space,
            agreement=bool(model.embedding.runs),
        )
        ask_current(self._session, self.query, request, partial(_solve, request, plain, self._expected))

    def _invite(self) -> None:
        opened = self._session.current
        if opened is None:
            promise = "Ask what is to “woman” as “king” is to “man”."
            self.pane.invite("No model yet", promise, get_a_model(self._session))
            return
        offers: list[Step] = [
            (f"Try {each}".replace(" - ", " − "), partial(self.ask, each)) for each in _to_try(opened)[:1]
        ]
        detail = "Start from one word, take away a second and add a third, as in king − man + woman."
        self.pane.invite("Do sums with words", detail, *(offers or [("Type the words", self._focus)]))

    def _come_forward(self, job: str) -> None:
        if job == Analogy.name:
            self._focus()

    def _focus(self) -> None:
        (self.form.expression if self.form.is_free else self.form.b).setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and watched is self.sentence:
            self._say(*self._wordings)
        elif event.type() == QEvent.Type.Resize:
            self._fit_plot()
        return False

    def _say(self, *wordings: str) -> None:
        """Shows the first that fits under the fields."""
        self._wordings, width = wordings, self.sentence.fontMetrics().horizontalAdvance
        self.sentence.setText(
            next((each for each in wordings if width(each) < self.sentence.width()), wordings[-1])
        )

    def _fit_plot(self) -> None:
        """In a short panel, options that are not in use fold away. In a shorter one, the picture goes too."""
        height, in_use = self._answers.height(), bool(self._expected) or not self.leave_out.isChecked()
        has_plot = self.plot.scene is not None and height >= _HEIGHT_FOR_PLOT
        self._unfolded |= in_use
        is_folded = has_plot and height < _HEIGHT_FOR_OPTIONS and not self._unfolded
        self._plot_card.setVisible(has_plot)
        self._options.setVisible(not is_folded)
        self.more_button.setVisible(is_folded)

    def _unfold(self) -> None:
        self._unfolded = True
        self._fit_plot()
        self.expected.setFocus()

    def _show(self) -> None:
        found: Completion | None = self.query.answer
        ranked = found.answer.ranked if found else []
        words = [RankedWord(each.word, each.score, each.count) for each in ranked]
        self.table.set_words(words, True, found.steadiness if found else ())
        self.table.notes = notes_of(found)
        self.rank.setText(f"rank {rank:,}" if (rank := found and found.answer.expected_rank) else "")
        self._say("" if self.form.is_free else _PATTERN)
        self._draw(found if ranked else None)
        self._fit_plot()
        if found and not ranked:
            step = "Allow the inputs", partial(self.leave_out.setChecked, False)
            self.pane.explain("No word is left", "The model has only the words of the question.", step)

    def _draw(self, found: Completion | None) -> None:
        words = as_proportion(found.answer.terms) if found else None
        if found is None or words is None:
            self.plot.clear()
            self._session.analogy.set(None)
            if found:
                self._say(f"{spell(found.answer.terms)} ≈ {found.answer.ranked[0].word}")
            return
        (a, b, c), answer = words, found.answer
        self._session.analogy.set(ShownAnalogy(a, b, c, answer.ranked[0].word))
        self._say(f"{a} is to {b} as {c} is to ?", f"{a} : {b} :: {c} : ?")
        # A word that was composed from subwords has no row in the model, so the plot gets its own few words.
        best, vectors = answer.ranked[0], {word.word: word.vector for word in answer.words}
        vectors[best.word] = found.request.model.vectors(found.request.space).matrix[best.row]
        few = Embedding(Vocabulary(list(vectors)), np.stack(list(vectors.values())))
        self.plot.show_analogy(few, *map(list(vectors).index, (a, b, c, best.word)))


def _to_try(opened: OpenModel) -> tuple[str, ...]:
    """An example's own, or else the classic one if its words are common in the model."""
    vocabulary = opened.model.vocabulary
    rows = [vocabulary.row_of(word) for word in ("king", "man", "woman", "queen")]
    is_known = all(row is not None and (vocabulary.counts is None or row < _COMMON_WORDS) for row in rows)
    return opened.suggestions.analogies or ("king - man + woman",) * is_known


def _with_expected(question: str | tuple[Term, ...], expected: str) -> tuple[str, str]:
    """The sum as text, without and with the word of the Expected field."""
    text = question if isinstance(question, str) else spell(question)
    if not expected:
        return text, text
    return text, f"{split_expected(text)[0].rstrip('=? ')} = {spell([Term(expected)])}"


def _solve(request: Analogy, plain: str, expected: str) -> Task[Completion]:
    """The answers are worth showing even if the word that the user expects is unknown."""
    try:
        if expected:
            find_vector(request.model.vectors(request.space), expected)
    except WordscopeError as error:
        found = yield from replace(request, expression=plain).run()
        return replace(found, notices=(*found.notices, str(error)))
    return (yield from request.run())
