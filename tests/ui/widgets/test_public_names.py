from tests.ui.fixtures import wait_until
from wordscope.ui.widgets.public_names import given_since


def test_a_corpus_keeps_its_given_name_once_another_is_open(window, session, tmp_path):
    opened = []
    for name in ("letters", "diaries"):
        (path := tmp_path / f"{name}.txt").write_text("the cat sat on the mat\n" * 20, encoding="utf-8")
        session.paths_requested.emit((path,))
        wait_until(lambda name=name: session.corpus and session.corpus.corpus.name == name)
        opened.append(session.corpus.corpus)
        if name == "letters":
            session.set_corpus(session.corpus, "Post")
    assert [given_since(session, each) for each in opened] == ["Post", ""]
