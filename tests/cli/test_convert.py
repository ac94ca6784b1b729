from tests.corpus.makers import write
from tests.storage.samples import MATRIX, TEXT, assert_holds, full_model, opened, saved


def test_it_converts_with_notices_on_standard_error(wordscope, tmp_path):
    source = write(tmp_path / "in.vec", TEXT + b"pad 0 0 0\n")
    status, rows, errors = wordscope("convert", source, tmp_path / "out.bin.gz")
    assert (status, rows) == (0, [])
    assert "in.vec: Left out 1 row" in errors
    assert_holds(opened(tmp_path / "out.bin.gz").model)


def test_it_writes_the_commonest_words_or_another_space(wordscope, tmp_path):
    source, output = saved(full_model(), tmp_path / "in.wordscope"), tmp_path / "out.wordscope"
    wordscope("convert", source, output, "--limit", 1)
    assert_holds(opened(output).model, ["oak"], MATRIX[:1])
    wordscope("convert", source, output, "--space", "output")
    assert_holds(opened(output).model, full_model().vocabulary.words, -MATRIX)


def test_it_refuses_to_replace_any_file_that_it_reads(wordscope, tmp_path):
    source = saved(full_model(), tmp_path / "in.npy")
    for output in (source, tmp_path / "in_words.txt"):
        before = output.read_bytes()
        status, _, errors = wordscope("convert", source, output)
        assert (status, errors.count("\n"), output.read_bytes()) == (1, 1, before)
        assert "also an input" in errors
