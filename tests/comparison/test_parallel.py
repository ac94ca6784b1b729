import pytest

from wordscope.comparison.alignment import align
from wordscope.comparison.parallel import merge
from wordscope.corpus.loading import load_corpus
from wordscope.errors import WordscopeError
from wordscope.tasks import finish
from wordscope.training.trainer import Trainer


def merged(folder, ours, theirs):
    for name, text in (("ours.txt", ours), ("theirs.txt", theirs)):
        (folder / name).write_text(text)
    return finish(
        merge(*(finish(load_corpus([folder / name], aligned=True)) for name in ("ours.txt", "theirs.txt")))
    )


def test_lines_are_merged_by_relative_position_and_like_spellings_stay_apart(tmp_path):
    text = merged(tmp_path, "one two three four\n\npain. pain\n", "un deux\nseul\npain\n")
    corpus = text.merged
    bounds = zip(corpus.sentence_starts[:-1], corpus.sentence_starts[1:], strict=True)
    assert [[corpus.vocabulary.words[row] for row in corpus.ids[start:end]] for start, end in bounds] == [
        ["one", "un", "two", "three", "deux", "four"],
        ["seul"],
        ["pain", "pain (2)", "pain"],
    ]
    ours, theirs = text.split(finish(Trainer(corpus, text.settings()).run()))
    assert list(theirs.vocabulary.words) == ["deux", "pain", "seul", "un"]
    assert (ours.embedding.matrix[0] != theirs.embedding.matrix[1]).any()


def test_different_lengths_are_refused_with_both_counts(tmp_path):
    with pytest.raises(WordscopeError, match="ours has 3 lines and theirs has 2"):
        merged(tmp_path, "a b\nc d\ne f\n", "g h\ni j\n")


def test_empty_lines_at_the_end_of_one_file_do_not_count(tmp_path):
    assert len(merged(tmp_path, "a b\nc d\n\n\n", "g h\ni j").merged.ids) == 8


@pytest.mark.parametrize(
    ("translation", "names"),
    [
        ("der Hund und die Katze", ["English news", "German news"]),
        ("the cat", ["Source news", "Target news"]),
    ],
)
def test_two_files_of_one_name_give_models_of_two_names(tmp_path, translation, names):
    (tmp_path / "news.en").write_text("the dog and the cat of those who were here")
    (tmp_path / "news.de").write_text(translation)
    sides = (finish(load_corpus([tmp_path / name], aligned=True)) for name in ("news.en", "news.de"))
    assert [side.name for side in finish(merge(*sides)).sides] == names


def test_sides_of_different_runs_are_not_taken_to_share_a_space(tmp_path):
    text = merged(tmp_path, "a b\nc d\n", "g h\ni j\n")
    one, other = (text.split(finish(Trainer(text.merged, text.settings(seed=n)).run())) for n in (1, 2))
    assert finish(align(*one, as_is=True)).notices == ()
    assert "not trained together" in finish(align(one[0], other[1], as_is=True)).notices[0]
