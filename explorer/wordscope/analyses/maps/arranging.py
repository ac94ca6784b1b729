"""From the choices for a map to its words, their places and their themes."""

import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from wordscope.analyses.maps.choices import ENDS, Arrangement, Sources, with_name_outside
from wordscope.analyses.maps.columns import WordColumns
from wordscope.analyses.maps.word_map import WordMap
from wordscope.analyses.questions import as_notices
from wordscope.analyses.themes import about_order, read_renaming
from wordscope.core.arrays import Ids
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task, relayed
from wordscope.core.wording import first_few
from wordscope.figures.map.scene import AxisNames
from wordscope.projection.axes import WordAxis, word_axes
from wordscope.projection.layout import USUAL_WORDS, Layout, LayoutFrame
from wordscope.projection.methods import AXES, TSNE, project
from wordscope.projection.neighbour_recall import with_kept_share
from wordscope.projection.tsne import MOST_WORDS, PERPLEXITY, fitting_perplexity
from wordscope.text.frequency import commonest_rows
from wordscope.text.lookup import find_word
from wordscope.text.word_lists import WordList, about_unknown, find_words
from wordscope.training.model import Model
from wordscope.vectors.embedding import Embedding
from wordscope.vectors.neighbours import neighbours
from wordscope.vectors.themes.themes import Themes, passing_themes, themes_of

_NEIGHBOURHOOD = 100
# A longer list names its end of an axis by these first words.
_MOST_AT_AN_END = 8


@dataclass(frozen=True, kw_only=True)
class MapFrame(Progress):
    """A map on its way, to be shown at once."""

    word_map: WordMap


class Live(NamedTuple):
    """For a model in training: one thread, a short run, and on from the last snapshot's layout and hues."""

    layout: Layout | None
    themes: Themes | None


def words_for_themes(arrangement: Arrangement) -> int:
    """A smaller map shows the themes of the usual one, so that a close look changes no theme."""
    return max(USUAL_WORDS, arrangement.words)


@dataclass(eq=False)
class Arranger:
    model: Model
    embedding: Embedding
    arrangement: Arrangement
    sources: Sources = field(default_factory=Sources)
    live: Live | None = None
    notices: list[str] = field(default_factory=list)
    _axis_names: AxisNames | None = None

    def word_map(self, *, frames: bool = False) -> Task[WordMap]:
        """Unless it is live, the map depends on the vectors and the choices alone."""
        layouts = yield from self.layouts()
        themes = yield from self.themes()
        layout = yield from (self._unfolding(layouts, themes) if frames else layouts)
        return self.completed(layout, themes)

    def layouts(self) -> Task[Task[Layout]]:
        """Refuses what cannot be mapped, and gives the task that places the words."""
        chosen, live = self.arrangement, self.live
        rows = yield from self._rows()
        if chosen.method == AXES:
            return word_axes(self.embedding, rows, *self._axes(), threads=1 if live else None)
        fitting = fitting_perplexity(len(rows), chosen.perplexity)
        if chosen.method == TSNE and fitting < chosen.perplexity != PERPLEXITY:
            self.notices.append(
                f"The perplexity is lowered to {fitting:g}, the most that suits {len(rows):,} words."
            )
        return project(
            self.embedding,
            rows,
            chosen.method,
            perplexity=chosen.perplexity,
            seed=chosen.seed,
            components=(chosen.across - 1, chosen.up - 1),
            previous=live and live.layout,
            live=live is not None,
        )

    def themes(self) -> Task[Themes]:
        if self.live:
            return passing_themes(self.embedding, USUAL_WORDS, self.live.themes)
        return themes_of(self.embedding, words_for_themes(self.arrangement))

    def completed(self, layout: Layout, themes: Themes) -> WordMap:
        word_map = WordMap.of(self.embedding, layout, themes)
        return replace(word_map, axis_names=self._axis_names, notices=as_notices(*self.notices))

    def _rows(self) -> Task[Ids]:
        chosen, vocabulary = self.arrangement, self.model.vocabulary
        if chosen.word_list is not None and chosen.around is not None:
            raise WordscopeError("Give --word-list or --around, not both.")
        if chosen.word_list is not None:
            rows = np.unique(np.array(self._known(chosen.word_list, "This list is empty."), np.int32))
        elif chosen.around is not None:
            centres = self._known(chosen.around, "Select a word, to map it with its neighbours.")
            each = max(1, _NEIGHBOURHOOD // len(centres))
            near = [match.row for row in centres for match in neighbours(self.embedding, row, each)]
            rows = np.unique(np.array(centres + near, np.int32))
        else:
            rows = commonest_rows(vocabulary, max(chosen.words, MOST_WORDS * bool(chosen.only)))
            self.notices.append(about_order(vocabulary, chosen.words))
        if not chosen.only:
            return rows
        columns = WordColumns(self.model, self.embedding, self.sources, self._themes_of, self.notices)
        rows = rows[(yield from columns.passing(chosen.only, rows))]
        if not len(rows):
            raise WordscopeError(f"No word matches the filter “{chosen.only}”.")
        return rows if chosen.word_list or chosen.around else rows[: chosen.words]

    def _themes_of(self, rows: Ids) -> Task[Themes]:
        themes = (yield from self.themes()).renamed(
            self.model.vocabulary, map(read_renaming, self.sources.rename)
        )
        return themes.for_rows(self.embedding, rows)

    def _known(self, words: WordList, if_empty: str) -> list[int]:
        rows, unknown = find_words(self.model.vocabulary, with_name_outside(words, self.model.vocabulary))
        if not rows and len(unknown) == 1:
            # This says why the word is missing, and offers close spellings.
            find_word(self.model.vocabulary, unknown[0])
        if not rows:
            raise WordscopeError("This model knows none of the words in the list." if unknown else if_empty)
        self.notices.append(about_unknown(unknown))
        return rows

    def _axes(self) -> tuple[WordAxis, WordAxis]:
        vocabulary, ends, names = self.model.vocabulary, [], []
        for end, typed in zip(ENDS, self.arrangement.ends, strict=True):
            words = typed or WordList(())
            ends.append(
                rows := self._known(words, f"Word axes need words at all four ends, and the {end} has none.")
            )
            spelt = first_few([vocabulary.words[row] for row in rows], _MOST_AT_AN_END)
            names.append(with_name_outside(words, vocabulary).name or spelt)
        self._axis_names = AxisNames(names[0], names[1], names[2], names[3])
        return WordAxis(ends[0], ends[1]), WordAxis(ends[2], ends[3])

    def _unfolding(self, layouts: Task[Layout], themes: Themes) -> Task[Layout]:
        """Run a layout's task, and turn some of its frames into maps, at a small share of its time."""
        due = 0.0

        def shown(progress: Progress) -> Progress:
            nonlocal due, themes
            began = time.perf_counter()
            if not isinstance(progress, LayoutFrame) or began < due:
                return Progress(progress.stage, progress.done, progress.total, progress.unit)
            themes = themes.for_rows(self.embedding, progress.layout.rows)
            frame = self.completed(progress.layout, themes)
            due = time.perf_counter() + min(1.5, max(0.15, 10 * (time.perf_counter() - began)))
            return MapFrame(progress.stage, progress.done, progress.total, word_map=frame)

        return relayed(layouts, shown)


def checked(word_map: WordMap) -> Task[WordMap]:
    """For a map that was saved or stopped, and lacks only its share of neighbours kept."""
    yield MapFrame("Checking the map", word_map=word_map)
    return replace(word_map, layout=(yield from with_kept_share(word_map.embedding, word_map.layout)))
