"""Words along a scale between two lists, one list against another, and a word's place on it in each group."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wordscope.analyses.questions import as_notices
from wordscope.analyses.request import a_model, other_text
from wordscope.analyses.result import Result
from wordscope.analyses.study_options import GroupedRequest, a_list, about_space, fewest_uses, space_for
from wordscope.analyses.table import Row
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Task
from wordscope.core.wording import counted, with_minus_signs
from wordscope.corpus.corpus import Corpus
from wordscope.study.estimates import about_p, quoted
from wordscope.study.grouping import Grouping
from wordscope.study.quotes import Quotes
from wordscope.study.scales import EndWord, Leaning, WordScale, make_scale, place_words, usable_words
from wordscope.study.space import UseSpace
from wordscope.study.tracks import Track, follow_words, leaning_quotes
from wordscope.study.verdict import LEVEL
from wordscope.study.weat import Association, compare_lists
from wordscope.text.word_lists import WordList, about_unknown
from wordscope.training.model import Model


@dataclass(frozen=True)
class Scale(GroupedRequest["OnScale"]):
    name = "scale"

    model: Model = a_model()
    low: WordList = a_list("Low end", "The words at one end, such as she, her, woman.")
    high: WordList = a_list("High end", "The words at the other, such as he, his, man.")
    words: WordList = a_list("Words", "The words to place on the scale.")
    against: WordList | None = a_list("Against", "A second list, to test the first against.", required=False)
    corpus: Corpus | None = other_text()
    min_uses: int = fewest_uses()

    def run(self) -> Task["OnScale"]:
        embedding = self.model.embedding
        scale = make_scale(embedding, self.low, self.high)
        first, unknown = usable_words(embedding, self.words)
        second, also_unknown = usable_words(embedding, self.against or WordList(()))
        # A word that is followed needs only its uses, so the model may lack it.
        for rows, missing, wanted in ((first, unknown, not self.by), (second, also_unknown, self.against)):
            if wanted and not rows:
                raise WordscopeError(
                    f"A list needs a word that the model knows. {about_unknown(missing)}".strip()
                )
        shared = set(first) & set(second)
        first, second = ([row for row in rows if row not in shared] for rows in (first, second))
        if self.against and not (first and second):
            raise WordscopeError("Each of the two lists needs a word that the other does not have.")
        check = scale.check()
        notices = [
            about_unknown([*scale.unknown, *unknown, *also_unknown]),
            self._naming("Left out, as both lists have it", shared),
            self._naming(
                "Part of the scale itself, so it leans by design",
                {*first, *second} & {*scale.low, *scale.high},
            ),
            scale.notice * (not self.by),
            _about_check(check) if not all(each.holds for each in check) else "",
        ]
        request, space, grouping = self, None, None
        tracks: list[Track] = []
        if self.by or self.every or self.months:
            space = yield from space_for(self.model, self.corpus)
            grouping = self.grouping(space)
            request, wanted_words = self.settled(grouping), self._followed()
            tracks, more = yield from follow_words(space, grouping, scale, wanted_words, self.min_uses)
            notices += [*about_space(space), *grouping.notices, *more]
        return OnScale(
            request,
            scale,
            place_words(scale, first, second),
            compare_lists(scale, first, second) if first and second else None,
            check,
            tuple(tracks),
            space,
            grouping,
            notices=as_notices(*notices),
        )

    def _naming(self, why: str, rows: set[int]) -> str:
        words = WordList(tuple(self.model.vocabulary.words[row] for row in sorted(rows)))
        return f"{why}: {words.title}." if rows else ""

    def _followed(self) -> list[str]:
        lists = (each.entries for each in (self.words, self.against) if each)
        return [word for entries in lists for word in (entries[0].split() if len(entries) == 1 else entries)]


@dataclass(frozen=True, eq=False, repr=False)
class OnScale(Result):
    request: Scale
    scale: WordScale
    # Those of both lists, from the high end to the low.
    words: tuple[Leaning, ...]
    association: Association | None
    check: tuple[EndWord, ...]
    # The rest is there only with a column.
    tracks: tuple[Track, ...]
    space: UseSpace | None
    grouping: Grouping | None

    @property
    def title(self) -> str:
        lists = " against ".join(each.title for each in (self.request.words, self.request.against) if each)
        return f"{lists}, on {self.scale.title}" + (f", by {self.grouping.column}" if self.grouping else "")

    @property
    def effect_size(self) -> float | None:
        return self.association.effect_size if self.association else None

    @property
    def p(self) -> float | None:
        return self.association.p if self.association else None

    @property
    def headline(self) -> str:
        """Of the test of two lists, or nothing."""
        if not (test := self.association):
            return ""
        if test.smallest_p >= LEVEL:
            return "Too few words to tell whether the lists lean differently"
        if test.p >= LEVEL:
            return "No clear difference between the lists"
        first = self.request.words.name or "The first list"
        return f"{first} leans more to “{self.scale.names[test.effect_size > 0]}”"

    @property
    def extremes(self) -> str:
        """The words that lean most each way."""
        (low, high), first, last = self.scale.names, self.words[0], self.words[-1]
        if first is not last:
            return f"“{first.word}” is nearest to {high}, and “{last.word}” to {low}"
        if first.low is not None and first.high is not None and first.low <= 0 <= first.high:
            return f"“{first.word}” has no clear side"
        return f"“{first.word}” leans to {self.scale.names[first.leaning > 0]}"

    @property
    def about_extremes(self) -> str:
        """The numbers to quote of those words."""
        ends = dict.fromkeys((self.words[0], self.words[-1]))
        return f"The leaning is {' and '.join(f'{quoted(*each[1:4])} for “{each.word}”' for each in ends)}."

    def leaning_most(self, corpus: Corpus, word: str, high: bool) -> Task[Quotes]:
        """A word's sentences, from the one that leans most to that end."""
        space = yield from space_for(self.request.model, corpus)
        return (yield from leaning_quotes(space, self.scale, word, high))

    @property
    def about_test(self) -> str:
        if not (test := self.association):
            return ""
        interval = "" if test.low is None else f" (95% interval {test.low:.2f} to {test.high:.2f})"
        size = with_minus_signs(f"{test.effect_size:.2f}{interval}")
        deals = f"all {test.deals:,} ways" if test.exact else f"{test.deals:,} random ways"
        few = (
            f" With so few words, p cannot fall below {test.smallest_p:.2g}."
            if test.smallest_p > 0.01
            else ""
        )
        return (
            f"Effect size {size}, {about_p(test.p)}: two-sided, "
            f"from {deals} to deal the words into two lists.{few}"
        )

    @property
    def about_check(self) -> str:
        return _about_check(self.check)

    @property
    def about_intervals(self) -> str:
        if basis := self.scale.interval_basis:
            return f"The 95% intervals of the words allow for {basis}."
        return "The words have no intervals: those need three words at an end, or a model of several runs."

    @property
    def summary(self) -> str:
        holds = all(each.holds for each in self.check)
        test = f"{self.headline}. {self.about_test}" if self.association else ""
        return " ".join(filter(None, (test, self.about_check * holds, self.about_intervals)))

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        return (self.space.source,) if self.space else ()

    @property
    def columns(self) -> tuple[str, ...]:
        return "word", "leaning", "low", "high", *(("uses", "group") if self.grouping else ("count", "list"))

    @cached_property
    def rows(self) -> list[Row]:
        if not self.grouping:
            return [(*each[:5], ("words", "against")[each.against]) for each in self.words]
        return [
            (track.word, *track.leanings.at(place), int(track.uses[place]), name)
            for track in self.tracks
            for place, name in enumerate(track.usage.names)
        ]

    @property
    def returned(self) -> "OnScale":
        return self

    @property
    def records(self) -> Iterable[dict[str, Any]]:
        record: dict[str, Any] = {
            "words": [each._asdict() for each in self.words],
            "intervals": self.scale.interval_basis,
            "check": [each._asdict() | {"holds": each.holds} for each in self.check],
        }
        if test := self.association:
            record |= {"effect_size": test.effect_size, "low": test.low, "high": test.high, "p": test.p}
        if self.grouping:
            record["groups"] = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return [record]


def _about_check(check: tuple[EndWord, ...]) -> str:
    if not check:
        return "A scale with one word at each end cannot be checked. Add more."
    if strays := tuple(each.word for each in check if not each.holds):
        return (
            f"The scale may not hold: left out in turn, {len(strays)} of its {len(check)} words "
            f"fall{'s' * (len(strays) == 1)} on the wrong side ({WordList(strays).title})."
        )
    return (
        f"The scale holds: left out in turn, each of its {counted(len(check), 'word')} falls on its own side."
    )


REQUEST = Scale
