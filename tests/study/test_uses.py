import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import wordscope
from tests.kernels.builds import run_python
from wordscope import WordscopeError
from wordscope.cli.main import run_command
from wordscope.core.tasks import finish
from wordscope.corpus.concordance import find_sentences
from wordscope.corpus.passages import passage_at
from wordscope.figures.study import closeness_chart, rate_chart
from wordscope.figures.theme import LIGHT
from wordscope.study.estimates import Estimates
from wordscope.study.quotes import typical_order
from wordscope.study.space import use_space


def marked(quote):
    return [quote.text[start:end].lower() for start, end in quote.marks]


def test_economy_moves_from_thrift_to_jobs(model, union):
    result = wordscope.uses(model, "economy", union, "prudence jobs", by="year")
    [study] = result.studies
    assert result.request.every == 25
    assert [group.name for group in study.groups][-2:] == ["1975–1999", "2000–2024"]
    (prudence, jobs), low, high = study.closeness
    assert low[0, 1] > high[0, -1]
    assert jobs[-1] > prudence[-1]
    assert all(group.nearest and "economy" not in group.nearest for group in study.groups)
    assert study.verdict.headline == "Its use differs by period"
    assert study.verdict.larger_than > 0.5
    assert study.path.points[0, 0] < study.path.points[-1, 0]
    assert study.rates.value[-1] > 5 * study.rates.value[1]
    assert study.usage.left_out["1775–1799"] == 4
    assert "Khodak" in result.methods


def test_typical_sentences_are_of_their_group_and_lead_to_their_place(model, union):
    [study] = wordscope.uses(model, "immigration", union, by="party").studies
    for place, group in enumerate(study.groups):
        quotes = study.typical(place)
        assert len(quotes) == group.uses
        assert quotes[0].score > quotes[len(quotes) // 2].score
        for quote in quotes:
            assert marked(quote) == ["immigration"]
            assert union.documents.column("party")[quote.document] == group.name
            assert quote.text.strip("…") in passage_at(union.origin, quote.sentence).text
    first, second = study.contrast.words
    assert first and second and not set(first) & set(second)  # noqa: PT018
    assert (study.contrast.gaps[0].value > 0).all()


def test_it_can_start_from_its_own_suggestions(model, union):
    result = wordscope.uses(model, "economy", union, by="year", suggest=3)
    [study] = result.studies
    assert study.near == study.suggestions[:3] == result.request.near.entries
    assert np.allclose(finish(result.request.run()).studies[0].closeness, study.closeness, atol=1e-5)
    assert (np.ptp(study.closeness.value, axis=1) > 0.3).all()


def test_a_concordance_is_put_in_the_same_order(model, union):
    [study] = wordscope.uses(model, "immigration", union).studies
    found = finish(find_sentences(union, [union.vocabulary.row_of("immigration")]))
    ordered = typical_order(finish(use_space(model.embedding, union)), found)
    assert [ordered[place].text for place in range(5)] == study.typical(0).first(5)
    assert sorted(ordered.positions[:, 0]) == sorted(found.positions[:, 0])


def test_phrases_lists_and_rare_words_are_targets(model, union, table):
    def count(pattern):
        return sum(
            len(re.findall(rf"\b(?:{pattern})(?![\w'’-])", text, re.IGNORECASE)) for text in table.text
        )

    words = ["civil service", "tariff, tariffs", "income tax, tax", "tax", "eldercare, caregivers"]
    studies = wordscope.uses(model, words, union, min_uses=1).studies
    phrase, pooled, overlapping, tax, rare = (study.groups[0].uses for study in studies)
    assert phrase == pytest.approx(count(r"civil[\s-]+service"), rel=0.02)
    assert pooled == pytest.approx(count("tariffs?"), rel=0.05)
    assert overlapping == tax
    assert "eldercare" not in model
    assert rare == count("eldercare|caregivers")
    assert marked(studies[0].typical(0)[0])[0].replace("-", " ") == "civil service"


def test_the_text_reads_the_same_with_any_minimum_count(model, union):
    whole = wordscope.load_corpus("example:state-of-the-union", min_count=1)
    one, other = (wordscope.uses(model, "navy", text, "army", by="party").rows for text in (union, whole))
    assert [row[:4] for row in one] == [row[:4] for row in other]
    assert [row[7] for row in one] == pytest.approx([row[7] for row in other], abs=1e-4)


@pytest.mark.parametrize("spelling", [str.title, "{}_NOUN".format, "/c/en/{}".format])
def test_imported_vectors_may_have_capitals_or_tags(model, table, spelling):
    corpus = wordscope.load_corpus(table.tail(40), min_count=1)
    words = [word for word in model.vocabulary.words if word.isalpha()]
    plain, other = (wordscope.from_vectors(each, model[words]) for each in (words, map(spelling, words)))
    expected, found = (wordscope.uses(each, "economy", corpus, "jobs").rows[0] for each in (plain, other))
    assert found == pytest.approx(expected)


def test_a_larger_unit_is_shuffled_whole(model, union):
    by_speech, by_president = (
        wordscope.uses(model, "government", union, "people", by="party", unit=unit).studies[0]
        for unit in (None, "president")
    )
    assert by_speech.verdict.p < by_president.verdict.p
    widths = [(each.closeness.high - each.closeness.low)[0, 0] for each in (by_speech, by_president)]
    assert widths[0] < widths[1]
    assert np.allclose(by_speech.means, by_president.means, atol=1e-5)


def test_copies_are_counted_and_are_no_evidence(model, table):
    part = table.tail(30).assign(side=["a", "b"] * 15)
    once, often = (
        wordscope.uses(model, "economy", each, "jobs", by="side").studies[0]
        for each in (part, pd.concat([part] * 3))
    )
    assert [3 * group.uses for group in once.groups] == [group.uses for group in often.groups]
    assert np.allclose(once.closeness, often.closeness, atol=0.05)
    assert often.verdict.p == pytest.approx(once.verdict.p, abs=0.15)


def test_the_same_text_in_both_groups_does_not_differ(model, table):
    both = pd.concat([table.tail(20).assign(side=side) for side in "ab"])
    assert wordscope.uses(model, "economy", both, by="side").studies[0].verdict.p == 1


def test_few_documents_say_how_small_p_can_be(model, table):
    four = table.tail(4).assign(side=list("aabb"))
    verdict = wordscope.uses(model, "the", four, by="side").studies[0].verdict
    assert verdict.headline.startswith("Too little text")
    assert "cannot fall below 0.33" in verdict.explanation
    [study] = wordscope.uses(model, "the", four[1:3], "of", by="side").studies
    assert study.verdict.p is None
    assert study.closeness.at(0, 0)[1:] == (None, None)


@pytest.mark.parametrize(
    ("word", "options", "message"),
    [
        ("eldercare", {}, "Too little text: “eldercare” has 1 use"),
        ("nurse", {"by": "year"}, "no group has enough.*longer periods"),
        ("ecnomy", {}, "does not occur in the text. Did you mean economy"),
        ("economy", {"by": "colour"}, "no column “colour”"),
        ("economy", {"every": 10}, "Periods need a column"),
        ("economy", {"transform": np.eye(3)}, "need a transform of 100 × 100"),
    ],
)
def test_plain_messages(model, union, word, options, message):
    with pytest.raises(WordscopeError, match=message):
        wordscope.uses(model, word, union, **options)


def test_the_command_prints_a_line_of_json_for_each_word(model, tmp_path, capsys):
    wordscope.save_model(model, path := tmp_path / "union.wordscope")
    text = "--corpus", "example:state-of-the-union", "--by", "year", "--every", "50"
    assert (
        run_command(["uses", str(path), "economy", "eldercare", *text, "--near", "Jobs zzz", "--json"]) == 0
    )
    printed = capsys.readouterr()
    economy, rare = map(json.loads, printed.out.splitlines())
    assert rare == {"word": "eldercare", "p": None, "groups": []}
    assert economy["p"] < 0.001
    last = economy["groups"][-1]
    assert last["name"] == "2000–2049"
    assert last["near"]["Jobs"]["low"] < last["near"]["Jobs"]["cosine"] < last["near"]["Jobs"]["high"]
    assert "zzz" in printed.err
    assert "Too little text" in printed.err


def test_a_planted_difference_heads_the_ranking(model, table):
    sides = np.random.default_rng(0).choice(["a", "b"], len(table))
    texts = [
        re.sub(r"\bnavy\b" if side == "a" else r"\btaxes\b", "plantword", text, flags=re.IGNORECASE)
        for text, side in zip(table.text, sides, strict=True)
    ]
    found = wordscope.differences(model, table.assign(text=texts, side=sides), by="side", floor=300)
    assert [row[0] for row in found if row[-1]] == ["plantword"]


SCRIPT = """
import numpy as np, pandas as pd, wordscope
words = [f"w{letter}" for letter in "abcdefghijklmnopqrst"]
random = np.random.default_rng(0)
texts = ["", "wa", "zz", *(" ".join(random.choice([*words, "zz", "."], 90)) for _ in range(30)), "wa wb"]
text = pd.DataFrame({"text": texts, "side": list("ab" * 17), "who": list("xyz" * 12)[:34]})
model = wordscope.from_vectors(words, random.normal(size=(20, 7)))
assert len(wordscope.uses(model, ["wa", "wa wb"], text, "wc", by="side", unit="who", min_uses=1).studies) == 2
assert wordscope.differences(model, text, by="side")
assert wordscope.documents(model, "wa", text) and wordscope.passages(model, "wa wb", corpus=text)
"""


def test_the_kernels_stay_in_bounds():
    run_python("-c", SCRIPT)


def test_the_first_sentences_come_from_several_documents_and_none_twice(model, union):
    study = wordscope.uses(model, "war", union, by="year").studies[0]
    for group in range(1, len(study.groups) - 1):
        quotes = study.typical(group)
        first = [quotes[place] for place in range(8)]
        assert len(quotes) == study.groups[group].uses
        assert len({each.sentence for each in first}) == 8
        assert len({each.document for each in first}) >= 4


def test_the_summary_and_methods_can_be_quoted(model, union):
    result = wordscope.uses(model, "economy", union, by="year", near="jobs")
    value, low, high = result.studies[0].closeness.at(0, -1)
    assert result.summary.endswith(f"in 1800–1824 and {value:.2f} ({low:.2f} to {high:.2f}) in 2000–2024.")
    assert "in periods of 25 years." in result.methods


def test_a_finding_passes_over_a_period_whose_interval_says_nothing(model, union):
    study = wordscope.uses(model, "economy", union, by="year", near="jobs").studies[0]
    value, low, high = (each.copy() for each in study.closeness)
    low[0, 0], high[0, 0] = -1, 1
    vague = replace(study, closeness=Estimates(value, low, high))
    assert " in 1825–1849 and " in vague.about_closeness(0)
    caption = closeness_chart(vague, LIGHT).caption
    assert "(p < 0.001, for its use as a whole and not for any one cosine). Some intervals run off" in caption
    assert "run off" not in rate_chart(study, LIGHT).caption


def test_the_methods_tell_of_the_tests_and_senses_that_the_result_has(model, union):
    full = wordscope.uses(model, "economy", union, by="year")
    for said in ("frequent words weigh less", "shuffles", "nearest in frequency"):
        assert said in full.methods
    assert ("k-means" in full.methods) == (len(full.studies[0].senses) > 1)
    untested = wordscope.uses(model, "railroads", union, by="year", every=1000)
    assert (untested.studies[0].verdict.p, "shuffles" in untested.methods) == (None, False)


def test_years_with_one_speech_each_are_joined_into_periods_that_have_intervals(model):
    recent = wordscope.load_corpus("example:state-of-the-union", where="year>=1980 and year<2000")
    result = wordscope.uses(model, "america", recent, by="year", near="jobs")
    assert result.grouping.names == ("1980–1989", "1990–1999")
    assert all(group.documents > 1 for group in result.studies[0].groups)


def test_no_line_crosses_a_period_with_no_documents_or_too_few_uses(model, union):
    ends = wordscope.load_corpus("example:state-of-the-union", where="year not between 1850 and 1949")
    for word, corpus, after in (("economy", ends, "1950–1974"), ("canal", union, "1975–1999")):
        study = wordscope.uses(model, word, corpus, by="year", every=25, min_uses=14).studies[0]
        assert [study.usage.names[place] for place in rate_chart(study, LIGHT).series[0].breaks] == [after]
