"""Lets the user name a model or corpus that would otherwise be exported as unnamed."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from wordscope.corpus.corpus import Corpus
from wordscope.projects.sharing import with_names
from wordscope.training.model import Model
from wordscope.ui.runtime.session import Session
from wordscope.ui.widgets.containers import column
from wordscope.ui.widgets.text import Text


class PublicNames(QWidget):
    """A field for each of `sources` that still bears the name of a file or folder."""

    changed = Signal()

    def __init__(self, session: Session | None, sources: Iterable[Model | Corpus]) -> None:
        super().__init__()
        self._session = session
        self.fields = {each: QLineEdit(given_since(session, each)) for each in sources if not each.named}
        layout = column(spacing=4)
        self.setLayout(layout)
        for source, field in self.fields.items():
            label = f"Name of the {type(source).__name__.lower()} “{source.name}”"
            field.setAccessibleName(label)
            field.setPlaceholderText(source.public_name)
            field.textChanged.connect(self.changed)
            layout.addWidget(Text(label, "label"))
            layout.addWidget(field)
        why = "A file's or folder's name is never exported. A name that you give here is kept."
        layout.addWidget(Text(why, "hint", wrap=True))
        if not self.fields:
            self.hide()

    def filled_in(self, text: str) -> str:
        return with_names(text, {each: self._name(each) for each in self.fields})

    def keep(self) -> None:
        if (session := self._session) is None:
            return
        for source in filter(self._name, self.fields):
            for opened in session.models:
                if isinstance(source, Model) and opened.model.embedding is source.embedding:
                    session.rename_model(opened, self._name(source))
            if isinstance(source, Corpus) and session.corpus and session.corpus.corpus.paths == source.paths:
                session.set_corpus(session.corpus, self._name(source))

    def _name(self, source: Model | Corpus) -> str:
        return " ".join(self.fields[source].text().split())


def given_since(session: Session | None, source: Model | Corpus) -> str:
    """Its name now, if it has one. A result holds its model as it was when the result was made."""
    if session is None:
        return ""
    if isinstance(source, Corpus):
        return session.project.given_name(source)
    now = (each.model for each in session.models if each.model.embedding is source.embedding)
    return next((each.name for each in now if each.named), "")


def names_given_since(session: Session, sources: Iterable[Model | Corpus]) -> dict[Model | Corpus, str]:
    return {each: given_since(session, each) for each in sources if not each.named}
