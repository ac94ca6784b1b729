"""The right of the Corpus workspace: its vocabulary, its phrases, or its cleaning."""

from PySide6.QtWidgets import QWidget

from wordscope.ui.corpus.cleaning_page import CleaningPage
from wordscope.ui.corpus.phrases_page import PhrasesPage
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.corpus.vocabulary_page import VocabularyPage
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import STRETCH, column
from wordscope.ui.widgets.header import HeaderBar
from wordscope.ui.widgets.style import set_role
from wordscope.ui.widgets.tabs import Tab, Tabs


class WordsPanel(QWidget):
    def __init__(self, session: Session, editor: RecipeEditor) -> None:
        super().__init__()
        set_role(self, "panel")
        self._editor = editor
        self._had_phrases = editor.recipe.phrases
        self.vocabulary, self.phrases = VocabularyPage(session), PhrasesPage(session, editor)
        self.cleaning = CleaningPage(session, editor)
        tabs = {
            "vocabulary": Tab("Vocabulary", self.vocabulary, self.vocabulary.tools),
            "phrases": Tab("Phrases", self.phrases, self.phrases.tools),
            "cleaning": Tab("Cleaning", self.cleaning),
        }
        self.tabs = Tabs("List", tabs)
        self.setLayout(column(HeaderBar(self.tabs, STRETCH, self.tabs.tools), self.tabs.pages, spacing=0))
        self.setMinimumWidth(280)
        self.setMaximumWidth(560)
        editor.changed.connect(self._follow_phrases)

    def _follow_phrases(self) -> None:
        """Asking for phrases brings up the list to choose them from."""
        if self._editor.recipe.phrases != self._had_phrases:
            self._had_phrases = self._editor.recipe.phrases
            self.tabs.set_value("phrases" if self._had_phrases else "vocabulary")
