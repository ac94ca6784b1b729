"""Shows the words that a guessed encoding gave, beside those that others would give."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from wordscope.core.wording import first_few
from wordscope.corpus.corpus import Corpus
from wordscope.ui.corpus.recipe_editor import RecipeEditor
from wordscope.ui.widgets.buttons import button
from wordscope.ui.widgets.containers import column, row, rule
from wordscope.ui.widgets.showing import pop_up_under
from wordscope.ui.widgets.text import Text, plain_caption, set_tip


class EncodingBar(QWidget):
    def __init__(self, editor: RecipeEditor) -> None:
        super().__init__()
        self._editor = editor
        self.said = Text(role="label")
        self.as_utf8 = button("Read as UTF-8", partial(editor.change, encoding="utf-8"), "link")
        self.others = button("Other…", self._offer_others, "link")
        self.others.setAccessibleName("Read in another encoding")
        self.menu = QMenu(self)
        self.undo = button("Detect it again", partial(editor.change, encoding=None), "link")
        line = row(
            self.said,
            self.as_utf8,
            self.others,
            self.undo,
            spacing=12,
            margins=(16, 4, 12, 4),
            grows=self.said,
        )
        self.setLayout(column(line, rule(), spacing=0))
        self.hide()

    def _offer_others(self) -> None:
        pop_up_under(self.menu, self.others)

    def show_corpus(self, corpus: Corpus) -> None:
        guesses, given = corpus.known_origin.tokenised.encoding_guesses, corpus.recipe.encoding
        self.setVisible(bool(guesses or given))
        self.undo.setVisible(bool(given))
        for offer in (self.as_utf8, self.others):
            offer.setVisible(not given)
        self.menu.clear()
        if given:
            self.said.setText(f"Files that are not sound UTF-8 are read as {given}.")
        elif guesses:
            guess = guesses[0]
            self.said.setText(f"“{guess.words}”: {first_few(guess.files)}, read as {guess.encoding}.")
            choices = guess.alternatives()
            set_tip(self.as_utf8, f"For a damaged file. It gives “{choices.get('utf-8', guess.words)}”.")
            for encoding, words in choices.items():
                choose = partial(self._editor.change, encoding=encoding)
                self.menu.addAction(plain_caption(f"{words}\t{encoding}"), choose)
