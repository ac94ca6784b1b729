"""Fields for some of a recipe's options, made from their declarations."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from wordscope.core.options import options_of
from wordscope.text.languages import LANGUAGES, language_name
from wordscope.text.recipe import DROP, EXACT, KEEP, LEMMA, MERGE, NEAR, NONE, ONCE, STEM, Recipe
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column
from wordscope.ui.widgets.follow import follow
from wordscope.ui.widgets.form_fields import field_for

_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1254",
    "mac-roman",
    "gb18030",
    "big5",
    "shift_jis",
)
_WORDING = {
    NONE: ("As written", "Run, runs and ran are three words."),
    STEM: ("Stems", "Endings are cut off: running becomes run."),
    LEMMA: ("Lemmas", "Dictionary forms: mice becomes mouse."),
    KEEP: ("Keep", "Each number is a word of its own."),
    MERGE: ("Merge", "Every number becomes the one word #."),
    DROP: ("Drop", "Numbers are left out."),
}
_OWN_WORDING = {
    "drop_duplicates": {
        NONE: ("None", "A document that is repeated counts each time."),
        EXACT: ("Exact", "Documents with the very same words count once."),
        NEAR: ("Near too", "Documents that share most of their text count once."),
    },
    "recurring_lines": {
        KEEP: ("Keep", "Mastheads and signatures count each time."),
        ONCE: ("Once", "A line that recurs across documents counts once."),
        DROP: ("Drop", "Lines that recur across documents are left out."),
    },
}
_SHORT_HELP = {
    "spellings": "Pairs such as shew=show, between spaces.",
    "ignore": "Such as [Applause]. * is any text, and | means or.",
    "min_count": "Rarer words are left out.",
    "language": "Decides stems, lemmas and stop words.",
    "text_column": "The other columns describe the text.",
}
# These are free text on the command line, and lists here.
_LISTED = ("language", "text_column", "encoding")


class RecipeForm(QWidget):
    def __init__(self, session: Session, editor: RecipeEditor, names: Sequence[str]) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self.fields = {}
        self._outcomes: Mapping[str, str] = {}
        self._help: dict[str, str] = {}
        for name in names:
            declared = options_of(Recipe)[name]
            declared = replace(declared, help=_SHORT_HELP.get(name, declared.help))
            self._help[name] = declared.help
            self.fields[name] = field = field_for(
                replace(declared, choices=("",)) if name in _LISTED else declared,
                _OWN_WORDING.get(name, _WORDING),
            )
            if name in _LISTED:
                field.control.setFixedWidth(148)
            elif isinstance(field.control, QLineEdit):
                field.control.setFixedWidth(148)
                # Qt would silently cut a long list of stop words.
                field.control.setMaxLength(2**30)
            field.edited.connect(self._edit)
        self.setLayout(column(*self.fields.values(), spacing=12))
        follow(self, self._refresh, editor.changed)

    def show_outcomes(self, outcomes: Mapping[str, str]) -> None:
        """What an option did to this text takes the place of its help."""
        self._outcomes = outcomes
        self._refresh()

    def _edit(self, name: str, value: object) -> None:
        self._editor.change(**{name: value})

    def _refresh(self) -> None:
        opened, recipe = self._session.corpus, self._editor.recipe
        if opened is None or opened.corpus.origin is None:
            return
        found = opened.corpus.vocabulary.recipe or recipe
        columns = opened.corpus.origin.tokenised.table_columns
        proposed = ", ".join(name for name, is_text in columns.items() if is_text)
        self._offer("language", LANGUAGES, language_name(found.language or ""))
        self._offer("text_column", {name: name for name in columns}, proposed)
        self._offer("encoding", {name: name for name in _ENCODINGS}, "")
        for name, each in self.fields.items():
            each.help.setText(self._help[name])
            each.show_value(getattr(recipe, name))
            each.help.setText(self._outcomes.get(name, each.help.text()))
        if field := self.fields.get("text_column"):
            field.setVisible(len(columns) > 1)
        if field := self.fields.get("keep_words"):
            field.setVisible(recipe.stop_words)
        if field := self.fields.get("keep_case"):
            field.setEnabled(not recipe.pretokenised)
        if field := self.fields.get("min_count"):
            automatic = opened.recipe.min_count is None
            field.help.setText(
                f"Auto is {found.min_count} for this text." if automatic else _SHORT_HELP["min_count"]
            )

    def _offer(self, name: str, labels: dict[str, str], found: str) -> None:
        """The first choice leaves the option open, and says what Wordscope then found."""
        field = self.fields.get(name)
        if field is None or not isinstance(box := field.control, QComboBox):
            return
        asked = getattr(self._editor.recipe, name)
        choices: dict[str | None, str] = {None: f"Auto: {found}" if found and not asked else "Auto"}
        choices.update(labels)
        choices.setdefault(asked, asked)
        if list(choices.values()) != [box.itemText(index) for index in range(box.count())]:
            with QSignalBlocker(box):
                box.clear()
                for value, label in choices.items():
                    box.addItem(label, value)
