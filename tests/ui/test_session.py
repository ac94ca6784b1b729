from dataclasses import replace
from pathlib import Path

from tests.storage.samples import bare_model, random_model
from wordscope.training.model import INPUT, OUTPUT, Model


def test_back_and_forward_walk_the_words_selected(session):
    selection = session.selection
    for word in ("cat", "dog", "dog", "king"):
        selection.select(word)
    selection.back()
    selection.back()
    assert (selection.word, selection.can_go_back, selection.can_go_forward) == ("cat", False, True)
    selection.select("mat")
    assert not selection.can_go_forward
    selection.select(None)
    selection.back()
    assert selection.word == "mat"
    selection.back()
    assert selection.word == "cat"


def test_a_second_word_lasts_until_the_next_selection(session):
    selection = session.selection
    selection.select_second("cat")
    assert (selection.word, selection.second) == ("cat", None)
    selection.select_second("dog")
    assert (selection.word, selection.second) == ("cat", "dog")
    selection.select("dog")
    assert (selection.word, selection.second) == ("dog", None)


def test_a_model_without_output_vectors_is_shown_by_its_input_vectors(session, tiny_model):
    session.add_model(tiny_model)
    session.set_space(OUTPUT)
    assert session.embedding.matrix is tiny_model.output_matrix
    session.add_model(Model("Bare", tiny_model.embedding))
    session.set_space(OUTPUT)
    assert session.space == INPUT


def test_a_model_that_trained_on_while_it_was_written_stays_unsaved(session, tiny_model):
    opened = session.add_model(tiny_model, saved=False)
    written = opened.model_to_save
    session.update_model(opened, replace(tiny_model, embedding=replace(tiny_model.embedding)))
    session.mark_saved(opened, Path("a.wordscope"), written, None)
    assert not opened.saved
    session.mark_saved(opened, Path("a.wordscope"), opened.model_to_save, None)
    assert opened.saved


def test_closing_the_current_model_falls_back_on_the_latest_other(session, tiny_model):
    first, second = session.add_model(tiny_model), session.add_model(tiny_model)
    session.remove(second)
    assert session.current is first
    session.remove(first)
    assert session.embedding is None


def test_a_copy_of_a_model_is_found_among_models_whose_commonest_words_agree(session):
    """So they do in two runs from one head start that moves no known word."""
    first = random_model(1000, 4)
    moved = first.embedding.matrix.copy()
    moved[500:] *= -1
    second = bare_model(first.vocabulary.words, moved)
    opened = [session.add_model(each) for each in (first, second, bare_model(first.vocabulary.words, moved))]
    find = session.project.find_model
    assert [find(each.model) for each in opened] == opened
    assert find(bare_model(first.vocabulary.words, moved.copy())) is opened[1]
    assert find(bare_model(first.vocabulary.words, -moved)) is None
