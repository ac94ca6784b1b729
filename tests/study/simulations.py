"""Experiments on real text where the answer is known. The tests run them small, and the benchmark in full."""

import re
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pandas as pd

import wordscope
from wordscope.core.tasks import finish
from wordscope.corpus.examples import STATE_OF_THE_UNION
from wordscope.study.differences import find_differences
from wordscope.study.grouping import group_documents
from wordscope.study.samples import GroupMean, sample_of
from wordscope.study.shuffles import PermutationTest
from wordscope.study.space import use_space
from wordscope.study.targets import Spans
from wordscope.vectors.embedding import unit_length

# Each pair is two words of unlike meaning.
PAIRS = [
    *(("navy", "taxes"), ("treaty", "schools"), ("cuba", "bonds"), ("railroad", "liberty")),
    *(("tariff", "soldiers"), ("mexico", "education"), ("vessels", "jobs"), ("health", "spain")),
]
ONE_SENSE = ["taxes", "treaty", "schools", "railroad", "liberty", "tariff", "silver", "inflation"]


@cache
def speeches():
    """The State of the Union as a table of text and year."""
    tokenised = wordscope.load_corpus(STATE_OF_THE_UNION.path).origin.tokenised
    texts = [
        tokenised.text[start:end].tobytes().decode() for start, end in pairwise(tokenised.document_bytes)
    ]
    return pd.DataFrame({"text": texts, "year": tokenised.documents.column("year").numbers.astype(int)})


def space_of(model, table):
    return finish(use_space(model.embedding, wordscope.load_corpus(table, min_count=1)))


def repeated(table, random):
    """A fifth of the speeches stand five times, each time with a line of its own."""
    again = table.iloc[random.permutation(len(table))[: len(table) // 5]]
    return pd.concat([table, *(again.assign(text=again.text + f"\nReprint {n}.") for n in range(4))])


def few_and_long(table, count=16):
    parts = np.arange(len(table)) * count // len(table)
    return pd.DataFrame({"text": table.text.groupby(parts).agg("\n\n".join)})


def uses_of(space, words, fewest=100):
    """Of some words spread over all frequencies from `fewest` uses up."""
    rows = np.linspace(50, (space.text.counts >= fewest).sum() - 1, words).astype(int)
    return [Spans(each, each) for _, each in space.text.by_word(finish(space.text.positions(rows)))]


def by_coin(space, random, share=0.5, copies_together=False):
    """A coin for each document, or one for a document and all its copies."""
    grouping = group_documents(space.text, None)
    codes = (random.random(len(grouping.codes)) < share).astype(np.int64)
    codes = codes[grouping.originals] if copies_together else codes
    return replace(grouping, column="coin", names=("heads", "tails"), codes=codes)


def false_alarms(space, words, coins, **how):
    """The share of tests that pass p < 0.05. Each word gets coins of its own."""
    random, passed = np.random.default_rng(1), []
    for spans in uses_of(space, words):
        for _ in range(coins):
            sample, kept = sample_of(space, by_coin(space, random, **how), spans).with_enough(10)
            if len(kept) == 2:
                permutations = PermutationTest.of(sample)
                passed.append(
                    max(permutations.shuffle(1000, 51, len(passed)).p, permutations.smallest_p) < 0.05
                )
    return np.mean(passed), len(passed)


def false_discoveries(space, coins, floor=50):
    """How many words are discoveries for each coin, where none should be."""
    random = np.random.default_rng(2)
    return [
        finish(find_differences(space, by_coin(space, random), floor, 10)).discoveries for _ in range(coins)
    ]


def coverage(space, words, draws, documents):
    """Groups are drawn from all the documents with a word, whose mean is the truth.

    Returns how often an interval holds the true cosine, and the mean error with and without the correction.
    """
    random, held, errors = np.random.default_rng(3), [], []
    for spans in uses_of(space, words, fewest=300):
        [whole] = sample_of(space, group_documents(space.text, None), spans).by_group()
        cosines = space.listed @ unit_length(whole.mean[None])[0]
        near = np.argsort(-cosines)[[5, 100, 1000]]
        for _ in range(draws):
            drawn = random.integers(len(whole.sizes), size=documents)
            group = GroupMean(whole.vectors[drawn], whole.sizes[drawn], whole.squares[drawn])
            if group.sizes.sum() >= 10:
                found, plain = (group.closeness(space.listed[near], corrected) for corrected in (True, False))
                held += ((found.low <= cosines[near]) & (cosines[near] <= found.high)).tolist()
                errors.append([found.value[0] - cosines[near[0]], plain.value[0] - cosines[near[0]]])
    return np.mean(held), *np.mean(errors, axis=0)


def rate_coverage(space, words, draws, documents):
    random, held, lengths = np.random.default_rng(4), [], space.text.document_lengths
    one = np.arange(draws * documents)
    names = ("",) * draws
    grouping = replace(group_documents(space.text, None), names=names, codes=one // documents, units=one)
    for spans in uses_of(space, words, fewest=300):
        hits = np.bincount(space.text.documents_at(spans.firsts), minlength=len(lengths)).astype(float)
        drawn = random.integers(len(lengths), size=len(one))
        found, truth = grouping.rates(hits[drawn], lengths[drawn]), 10_000 * hits.sum() / lengths.sum()
        held += ((found.low <= truth) & (truth <= found.high)).tolist()
    return np.mean(held)


def with_planted_change(table, before, after, year):
    """A new word takes the place of one word until a year, and of another from then on."""
    texts = [
        re.sub(rf"\b{before if when < year else after}\b", "plantword", text, flags=re.IGNORECASE)
        for text, when in zip(table.text, table.year, strict=True)
    ]
    return table.assign(text=texts)


def planted_date(model, table, before, after, year):
    """The period in which the planted word comes nearest to its new meaning from the old, and its p."""
    corpus = wordscope.load_corpus(with_planted_change(table, before, after, year), min_count=1)
    [study] = wordscope.uses(model, "plantword", corpus, [before, after], by="year", every=25).studies
    steps = np.diff(study.closeness.value[1] - study.closeness.value[0])
    return int(study.groups[steps.argmax() + 1].name[:4]), study.verdict.p


def senses_of(model, corpus, *words):
    """How many senses the words have as one, and the share of uses whose sense goes with their own word."""
    result = wordscope.uses(model, ", ".join(words), corpus)
    counts = [np.unique(result.space.text.ids[each.sentences.spans.firsts], return_counts=True)[1]
              for each in result.studies[0].senses]  # fmt: skip
    return len(counts), sum(map(max, counts)) / sum(map(sum, counts))
