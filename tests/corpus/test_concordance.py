from hypothesis import given, settings
from hypothesis import strategies as st

from tests.corpus.makers import of_text
from wordscope.core.tasks import finish
from wordscope.corpus import concordance
from wordscope.corpus.concordance import FirstPage, find_sentences
from wordscope.corpus.loading import prepare_again
from wordscope.corpus.passages import pages_of, passages_in
from wordscope.text.lookup import find_word
from wordscope.text.recipe import Recipe

FILLER = " ".join(f"w{number}" for number in range(300))


def shown(corpus, *words, documents=None):
    """Each sentence with its document, and the words in brackets."""
    rows = [find_word(corpus.vocabulary, word).row for word in words]
    lines = []
    for found in finish(find_sentences(corpus, rows, documents)):
        text = found.text
        for start, end in sorted(found.marks, reverse=True):
            text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
        lines.append((found.document, text))
    return lines


def test_a_word_is_shown_in_its_original_spelling():
    corpus = of_text(
        "No. The café RUNS, 🙂 well. “Running is fun,” she said.",
        "ran",
        "#(Run!)",
        normalise="stem",
        drop_words="the is",
    )
    assert shown(corpus, "run") == [
        (0, "No. The café [RUNS], 🙂 well."),
        (0, "“[Running] is fun,” she said."),
        (2, "#([Run]!)"),
    ]


def test_phrases_and_unspaced_scripts_are_shown_as_written():
    corpus = of_text(
        FILLER, *["New  York"] * 3, "in New-York, today", "我们住在北京。“北京很大。”", phrases=True
    )
    assert shown(corpus, "New York")[2:] == [(3, "[New  York]"), (4, "in [New-York], today")]
    assert shown(corpus, "北京") == [(5, "我们住在[北京]。"), (5, "“[北京]很大。”")]


def test_two_words_are_shown_where_they_meet_closest_first():
    corpus = of_text(
        "war and then peace", "It was war. Peace came", f"war {FILLER} peace", "peace, war or war"
    )
    assert shown(corpus, "war", "peace") == [(3, "[peace], [war] or war"), (0, "[war] and then [peace]")]
    assert shown(corpus, "came", "and") == []


def test_a_search_in_many_steps_finds_the_same(monkeypatch):
    corpus = of_text(*["war and then peace", "peace war", "no war here"] * 30)
    expected = shown(corpus, "peace", "war"), shown(corpus, "war")
    monkeypatch.setattr(concordance, "_TOKENS_AT_ONCE", 7)
    assert (shown(corpus, "peace", "war"), shown(corpus, "war")) == expected
    assert [len(each) for each in expected] == [60, 90]


def test_a_search_keeps_to_the_chosen_documents():
    whole = of_text("sea one", "...", "land", "sea two. Then sea three", "sea four")
    assert [document for document, _ in shown(whole, "sea", documents=[1, 3])] == [3, 3]
    part = finish(prepare_again(whole, Recipe(), [2, 4]))
    assert shown(part, "sea") == [(4, "[sea] four")]


def test_the_first_page_comes_before_the_search_ends():
    corpus, pages = of_text("sea land " * 5000), []
    found = finish(
        find_sentences(corpus, [1]), lambda step: isinstance(step, FirstPage) and pages.append(step)
    )
    assert (len(found), len(pages)) == (5000, 1)
    middle = found[250]
    assert (middle.text[0], middle.text[-1], middle.text[slice(*middle.marks[0])]) == ("…", "…", "sea")


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["Sea", "sea", "é", "北京", "3", "𐐀", *" .,'\"(\n!-\u00ad\t"]), max_size=30))
def test_each_token_leads_back_to_the_characters_that_made_it(parts):
    origin = of_text("x " + "".join(parts), keep_case=True, language="en").origin
    passages = [passage for page in pages_of(origin, 0, 3) for passage in passages_in(origin, page)]
    pairs = [
        (each.text[token.start : token.end], origin.terms.words[token.term])
        for each in passages
        for token in each.tokens
    ]
    assert len(pairs) == len(origin.tokenised.codes)
    assert all(written.replace("\u00ad", "") == word for written, word in pairs)
