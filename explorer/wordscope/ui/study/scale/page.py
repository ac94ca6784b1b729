"""The Scale page: words between two lists, one list against another, and a word's place in each group."""

from functools import partial

from wordscope.analyses.charts import leanings_chart
from wordscope.analyses.scale import OnScale, Scale
from wordscope.figures.study import shown_words, track_groups, tracks_chart
from wordscope.study.estimates import about_p
from wordscope.text.word_lists import WordList
from wordscope.ui.results.menu import ResultMenu
from wordscope.ui.runtime.session import Session
from wordscope.ui.study.finding import Finding
from wordscope.ui.study.grouping_form import GroupingForm
from wordscope.ui.study.page import Page, form_of, labelled
from wordscope.ui.study.parts import StudyChart, heading
from wordscope.ui.study.quotes_view import QuotesView
from wordscope.ui.study.scale.check import CheckPanel
from wordscope.ui.study.subject import Subject
from wordscope.ui.widgets.containers import STRETCH, column, panel, scrolling, splitter
from wordscope.ui.widgets.header import HeaderBar
from wordscope.ui.widgets.style import current_theme
from wordscope.ui.widgets.text import Text

_OF_THE_UNION = {
    "low": "war, enemy, attack, hostile, aggression, conflict",
    "high": "peace, friend, cooperation, friendly, friendship, harmony",
    "words": "canada, brazil, france, japan, china, mexico, germany, spain, vietnam, iraq",
    "follow": "japan, germany",
}
_OF_ANY_MODEL = {
    "low": "she, her, woman, mother, daughter, sister",
    "high": "he, his, man, father, son, brother",
    "words": "nurse, teacher, dancer, doctor, lawyer, engineer, soldier, farmer",
}
_FIELDS = {
    "low": ("Low end", "poor, needy, poverty"),
    "high": ("High end", "rich, wealthy, wealth"),
    "words": ("Words", "The words to place"),
    "against": ("Against", "A second list, to test the first"),
    "follow": ("Follow across groups", "Click a word on the scale"),
}


class ScalePage(Page):
    def __init__(self, session: Session, subject: Subject) -> None:
        super().__init__(session, subject)
        self.query = self.question(self._request, "Placing the words")
        self.tracks = self.question(self._tracks_request, "Following the words")
        fields = [labelled(name, self.picker(key, name, hint)) for key, (name, hint) in _FIELDS.items()]
        self.grouping = GroupingForm(subject, Scale, ("min_uses",))
        self.chart, self.tracks_chart = StudyChart("Words on the scale"), StudyChart("A word across groups")
        self.export = ResultMenu(session, "Scale", self.query, text="Export", figure=self.chart.figure)
        self.tracks_export = ResultMenu(
            session, "Scale by group", self.tracks, figure=self.tracks_chart.figure
        )
        self.finding = Finding(self.query, self.export)
        asking = form_of(*fields, self.grouping, self.grouping.more)
        self.form = panel(column(asking, self.finding, spacing=0), "")

        self.quotes = QuotesView(session)
        self._title, self._caption = Text(role="title"), Text(role="hint")
        self.tracks_pane = self.pane_for(
            self.tracks, scrolling(self.tracks_chart), origin=False, correct=self._correct
        )
        top = column(
            HeaderBar(self._title, STRETCH, self._caption, self.export), scrolling(self.chart), spacing=0
        )
        middle = column(
            heading(Text("Across groups", "title"), STRETCH, self.tracks_export), self.tracks_pane, spacing=0
        )
        rows = splitter(
            "study-scale",
            panel(top, ""),
            panel(middle, ""),
            self.quotes,
            vertical=True,
            sizes=(4600, 3700, 1900),
        )
        self.centre = self.pane = self.pane_for(self.query, rows, main=True, origin=False)
        self.right = self.check = CheckPanel(session, self.query)
        # The word on the scale and the group whose sentences are shown.
        self._word: str | None = None
        self._group: int | None = None
        self.start()

        self.query.answered.connect(self._take_answer)
        self.tracks.answered.connect(self._take_tracks)
        self.chart.point_chosen.connect(self._choose_word)
        self.tracks_chart.point_chosen.connect(self._choose_group)
        self._selected = session.selection.word
        session.selection.changed.connect(self._follow_selection)

    def prepare(self) -> None:
        subject = self.subject
        if self.untouched:
            example = _OF_THE_UNION if subject.is_example and subject.model else {"follow": self._selected}
            self.fill(**dict.fromkeys(_FIELDS) | example)
        missing = next((key for key in ("low", "high", "words") if not self.words(key)), "low")
        detail = "Type a few words for each end, and the words to place between them."
        steps = (
            (f"Type the {_FIELDS[missing][0].lower()}", self.pickers[missing].setFocus),
            ("Try she–he", self._try),
        )
        self.pane.invite(
            *subject.why_not_ready(needs_text=False) or ("Two lists make a scale", detail, *steps)
        )
        if why_not := subject.why_not_ready():
            self.tracks_pane.invite(*why_not)
            self.quotes.pane.invite("No text is open")
            return
        self.quotes.pane.invite("Click a point to read its sentences")
        if not self.grouping.has_columns:
            step = "Add metadata…", subject.attach_metadata
            self.tracks_pane.invite("No groups", "They take a column, such as a year or an author.", step)
        elif not self.grouping.values()["by"]:
            self.tracks_pane.invite("No groups", "", ("Choose a column", self.grouping.by.showPopup))
        else:
            typing = "Type a word", self.pickers["follow"].setFocus
            self.tracks_pane.invite("No word to follow", "Click one on the scale.", typing)

    def draw(self) -> None:
        found: OnScale | None = self.query.answer
        followed: OnScale | None = self.tracks.answer
        if found:
            words = [each.word for each in shown_words(found.words)]
            chart = leanings_chart(found, current_theme())
            self.chart.show_result(chart, found, words.index(self._word) if self._word in words else None)
            self._title.setText(chart.title)
            more = len(found.words) > len(words)
            self._caption.setText(
                f"The {len(words)} of {len(found.words):,} that lean most"
                if more
                else "95% intervals; counts in brackets"
            )
        if followed:
            chart = tracks_chart(followed.scale, followed.tracks, current_theme())
            self.tracks_chart.show_result(chart, followed, self._group)

    def show_kept(self, result: OnScale, fits: bool) -> None:
        asked = result.request
        self.fill(low=asked.low, high=asked.high)
        if result.grouping:
            self.grouping.show_request(asked)
            self.fill(follow=asked.words, words=self.words("words") or asked.words)
            self.tracks.hold(result, fits)
        else:
            self.fill(words=asked.words, against=asked.against)
            self.query.hold(result, fits)

    def _request(self) -> Scale | None:
        model, low, high, words = self.subject.model, *map(self.words, ("low", "high", "words"))
        return (
            Scale(model, low, high, words, self.words("against"))
            if model and low and high and words
            else None
        )

    def _tracks_request(self) -> Scale | None:
        model, corpus, values = self.subject.model, self.subject.corpus, self.grouping.values()
        low, high, words = map(self.words, ("low", "high", "follow"))
        if model and corpus and low and high and words and values["by"]:
            return Scale(model, low, high, words, None, corpus, **values)
        return None

    def _take_answer(self) -> None:
        found: OnScale | None = self.query.answer
        self._word = None
        self.draw()
        if self.tracks.answer is None or found is None:
            self.quotes.query.clear()
        if found is None:
            return
        if test := found.association:
            self.finding.say(found.headline, about_p(test.p), found.about_test, found.about_intervals)
        else:
            self.finding.say(found.extremes, "", found.about_intervals, numbers=found.about_extremes)

    def _take_tracks(self) -> None:
        followed: OnScale | None = self.tracks.answer
        self._group = None
        self.draw()
        if followed and followed.grouping:
            self.grouping.show_grouping(followed.grouping)
            if self._word is None:
                track = followed.tracks[0]
                self._choose_group(
                    0, track_groups(followed.tracks).index(track.usage.codes[track.uses.argmax()])
                )
        elif self._word is None:
            self.quotes.query.clear()

    def _choose_word(self, series: int, place: int) -> None:
        found, corpus = self.query.answer, self.subject.corpus
        if found is None:
            return
        leaning = shown_words(found.words)[self.chart.category_at(series, place)]
        self._word, self._group = leaning.word, None
        self._follow(leaning.word)
        self.session.selection.select(leaning.word)
        self.draw()
        if corpus is not None:
            high = leaning.leaning > 0
            work = partial(found.leaning_most, corpus, leaning.word, high)
            self.quotes.ask(
                f"Sentences that lean most to {found.scale.names[high]}", leaning.word, found, work
            )

    def _choose_group(self, series: int, place: int) -> None:
        if (followed := self.tracks.answer) is None:
            return
        track = followed.tracks[series]
        group = track.usage.codes.tolist().index(track_groups(followed.tracks)[place])
        high = bool(track.leanings.value[group] > 0)
        self._word, self._group = None, place
        self.draw()
        title, about = f"Sentences that lean most to {followed.scale.names[high]}", track.usage.names[group]
        self.quotes.ask(
            title, f"{track.word}  ·  {about}", followed, partial(track.leaning_most, group, high)
        )

    def _follow_selection(self) -> None:
        word = self.session.selection.word
        if word and word != self._selected and self.words("low"):
            self._follow(word)
        self._selected = word

    def _follow(self, word: str) -> None:
        self.fill(follow=WordList((word,)))
        self.edited()

    def _correct(self, _typed: str, word: str) -> None:
        self._follow(word)

    def _try(self) -> None:
        self.fill(**_OF_ANY_MODEL)
        self.edited()
