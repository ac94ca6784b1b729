"""The Sentences tab of Explore: the selected word in the text that the current model was trained on."""

from functools import partial

from wordscope.corpus.corpus import Corpus
from wordscope.projects.open_items import OpenCorpus, OpenModel
from wordscope.ui.runtime.query import Query
from wordscope.ui.runtime.session import Session
from wordscope.ui.text.documents import choose_documents, find_text_of, with_documents
from wordscope.ui.text.sentences_view import SentencesView
from wordscope.ui.widgets.follow import follow


class SentencesTab(SentencesView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._finding = Query[object](session.jobs, self)
        self._shown: tuple[object, ...] = ()
        signals = (
            session.selection.changed,
            session.current_changed,
            session.models_changed,
            session.corpus_changed,
        )
        follow(self, self._refresh, *signals)

    def _refresh(self) -> None:
        session, opened, selection = self._session, self._session.current, self._session.selection
        run = opened.model.run if opened else None
        # Vectors from elsewhere have no text of their own, so any that is open can show how a word is used.
        open_text = opened.corpus if opened and (opened.corpus or run) else session.corpus
        wanted = (
            opened,
            open_text and open_text.corpus,
            bool(opened and opened.training),
            selection.word,
            selection.second,
        )
        if wanted == self._shown:
            return
        self._shown = wanted
        self._finding.cancel()
        if open_text is not None:
            self.show_words(open_text.corpus, selection.word, selection.second, model=session.model)
        elif opened and run and opened.text_forgotten:
            self._found(opened, None)
        elif opened and run:
            self._finding.run(partial(find_text_of, opened.model), finished=partial(self._found, opened))
        else:
            title = "These vectors came without their text" if opened else "No text is open"
            step = ("Open documents…", partial(choose_documents, session, self))
            self.show_message(title, "Open documents to read the selected word in their sentences.", step)

    def _found(self, opened: OpenModel, corpus: Corpus | None) -> None:
        if corpus is not None:
            self._session.attach_corpus(opened, OpenCorpus.of(corpus))
            return
        step = ("Find the documents…", partial(with_documents, self._session, opened, self, self._refresh))
        detail = "A saved model holds no sentences. Show Wordscope the documents that it was trained on."
        self.show_message("The text of this model is not here", detail, step)
