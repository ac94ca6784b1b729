"""The choices that the map's panel, its bars and the Themes tab share, and that a project keeps."""

from contextlib import suppress
from dataclasses import fields
from typing import Any

from PySide6.QtCore import QObject, Signal

from wordscope.analyses.maps.choices import Arrangement, Look, Part, Sources
from wordscope.analyses.maps.columns import LIST, PATTERN, SCALE, SIMILARITY, role_of
from wordscope.analyses.themes import write_renaming
from wordscope.core.errors import WordscopeError
from wordscope.core.options import check_options, options_of
from wordscope.corpus.conditions import parse_filter
from wordscope.figures.map.colouring import MOST_LISTS
from wordscope.projection.layout import USUAL_WORDS
from wordscope.projects.word_files import list_record, read_list
from wordscope.text.word_lists import WordList
from wordscope.ui.runtime.session import Session
from wordscope.vectors.themes.themes import Renaming


class MapChoices(QObject):
    changed = Signal()
    # The Themes tab wants the map to show these rows.
    theme_chosen = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.look = Look()
        # Its pattern and the ends of its scale. `sources` fills in the rest.
        self.typed = Sources()
        # The project's lists that the user took off the map.
        self.hidden_lists: frozenset[str] = frozenset()
        self.renamings: tuple[Renaming, ...] = ()
        # Among how many words the map in view looks for themes.
        self.themed_words = USUAL_WORDS
        session.word_lists_changed.connect(self.changed)
        session.keep_view("map-columns", self._record, self._restore)

    @classmethod
    def of(cls, session: Session) -> "MapChoices":
        return session.findChild(cls) or cls(session)

    @property
    def lists(self) -> tuple[WordList, ...]:
        named = self._session.project.word_lists
        return tuple(each for name, each in named.items() if name not in self.hidden_lists)[:MOST_LISTS]

    def choose(self, **changes: Any) -> None:
        """Set some of its attributes."""
        if any(getattr(self, name) != value for name, value in changes.items()):
            vars(self).update(changes)
            self.changed.emit()

    def rename(self, renaming: Renaming, members: frozenset[str]) -> None:
        """It replaces any earlier name of the theme with these members. An empty name only removes that."""
        others = (each for each in self.renamings if each.level != renaming.level or each.word not in members)
        self.choose(renamings=(*others, renaming) if renaming.name else tuple(others))

    def roles(self, only: str, *, drawn: bool = True) -> set[str]:
        """Those of the columns that a filter uses, and if `drawn` the colours and labels too."""
        names = [self.look.colour, self.look.label] if drawn else []
        with suppress(WordscopeError):
            names += [condition.column for condition in parse_filter(only)]
        model = self._session.model
        return {role_of(name, model.vocabulary) for name in names if name and model}

    def sources(self, only: str, *, drawn: bool = True) -> Sources:
        """Only what is in use, so that nothing else draws the map again or lengthens its command."""
        roles, opened = self.roles(only, drawn=drawn), self._session.current
        text = opened.corpus.corpus if opened and opened.corpus and "" in roles else None
        return Sources(
            pattern=self.typed.pattern if PATTERN in roles else "",
            lists=self.lists if LIST in roles else (),
            low=self.typed.low if SCALE in roles else None,
            high=self.typed.high if SCALE in roles else None,
            similar_to=self._session.selection.word if SIMILARITY in roles else None,
            corpus=text,
            rename=tuple(map(write_renaming, self.renamings)) if drawn or only else (),
        )

    def _record(self) -> dict[str, Any]:
        return {
            "look": as_record(self.look),
            "typed": as_record(self.typed),
            "hidden_lists": sorted(self.hidden_lists),
            "renamings": [list(each) for each in self.renamings],
        }

    def _restore(self, record: dict[str, Any]) -> None:
        self.choose(
            look=from_record(Look, record.get("look", {})),
            typed=from_record(Sources, record.get("typed", {})),
            hidden_lists=frozenset(record.get("hidden_lists", ())),
            renamings=tuple(Renaming(*each) for each in record.get("renamings", ())),
        )


def as_record(part: Arrangement | Look | Sources) -> dict[str, Any]:
    """Its options and its lists of words, as JSON."""
    record = {name: getattr(part, name) for name in options_of(part)}
    lists = ((name, words) for name, words in vars(part).items() if isinstance(words, WordList))
    return record | {name: list_record(words) for name, words in lists}


def from_record(kind: type[Part], record: dict[str, Any]) -> Part:
    known = {each.name for each in fields(kind)}  # type: ignore[arg-type]
    values = {
        name: read_list(value) if isinstance(value, dict) else value
        for name, value in record.items()
        if name in known
    }
    check_options(part := kind(**values))
    return part
