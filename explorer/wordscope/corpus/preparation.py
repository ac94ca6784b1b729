"""Applies a recipe to a Reading. Python sees each distinct form once; only kernels see every token."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict, fields, replace

import numpy as np

from wordscope.arrays import Ids, Longs
from wordscope.corpus.cache import Draft, Entry
from wordscope.corpus.encoder import Encoder
from wordscope.corpus.languages import guess_language
from wordscope.corpus.normalising import Normaliser
from wordscope.corpus.phrases import PhraseTable, count_pairs, score_pairs, terms_in
from wordscope.corpus.reading import Reading
from wordscope.corpus.recipe import LEMMA, Recipe
from wordscope.corpus.terms import Fate
from wordscope.corpus.word_index import slices
from wordscope.errors import WordscopeError
from wordscope.tasks import Progress, Task
from wordscope_kernels.text import NOTHING

_FORMS_FOR_LANGUAGE = 300
_RAREST_PHRASE = 3


def automatic_min_count(tokens: int) -> int:
    """A small text cannot spare its rare words, and a large one learns nothing from them."""
    return 1 if tokens < 2_000 else 2 if tokens < 20_000 else 3 if tokens < 100_000 else 5


def prepare(reading: Reading, recipe: Recipe, chosen: Longs, key: str | None, about: object) -> Task[Entry]:
    """The arrays of a corpus. `about` is stored with them."""
    total = int(reading.document_lengths[chosen].sum())
    if not total:
        raise WordscopeError("The chosen documents have no words.")
    form_counts = reading.form_counts
    if total < len(reading.codes):
        form_counts = yield from _count(
            (codes for codes, _ in reading.stretches(chosen)), len(form_counts), total
        )
    recipe = replace(
        recipe,
        min_count=recipe.min_count or automatic_min_count(total),
        language=recipe.language or _language(reading, form_counts),
    )
    terms = _TermList()
    encoder = Encoder((yield from _normalise(reading.forms, form_counts, recipe, terms)))
    counts = np.bincount(encoder.term_of_form, form_counts, len(terms.spellings)).astype(np.int64)
    for _ in range(recipe.phrase_passes if recipe.phrases else 0):
        table = yield from _find_phrases(reading, chosen, encoder, counts, terms, recipe)
        encoder = replace(encoder, passes=(*encoder.passes, table))
        encoded = (encoder.encode(codes)[0] for codes, _ in reading.stretches(chosen))
        counts = yield from _count(encoded, len(terms.spellings), total)
    rows, kept = yield from _rank(terms, counts, recipe.min_count or 1)
    with closing(Draft(key)) as draft:
        yield from _write_ids(draft, reading, chosen, encoder, rows, total)
        for name, words in (("terms", terms.spellings), ("words", kept)):
            for part in slices(words):
                draft.append(name, np.frombuffer(("\n".join(part) + "\n").encode(), np.uint8))
        arrays = {"term_counts": counts, "term_rows": rows, "term_of_form": encoder.term_of_form}
        for name, array in {**arrays, "chosen": chosen, "form_counts": form_counts}.items():
            draft.append(name, array)
        for number, table in enumerate(encoder.passes):
            for each in fields(table):
                draft.append(f"pass_{number}_{each.name}", getattr(table, each.name))
        return draft.finish({"recipe": asdict(recipe), "passes": len(encoder.passes), "about": about})


class _TermList:
    """Numbers terms. A stop word and a stem that is spelled like it are two terms."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {"": NOTHING}
        self.spellings = [""]
        self.dropped = {NOTHING: Fate.TOO_LONG}

    def add(self, words: list[str], dropped: dict[int, Fate]) -> list[int]:
        known, keys = self._numbers, words.copy()
        for place in dropped:
            keys[place] += "\n"
        before = len(known)
        numbers = [known.setdefault(key, len(known)) for key in keys]
        self.spellings += [
            word for number, word in dict(zip(numbers, words, strict=True)).items() if number >= before
        ]
        self.dropped.update((numbers[place], fate) for place, fate in dropped.items())
        return numbers


def _count(stretches: Iterable[Ids], size: int, total: int) -> Task[Longs]:
    from wordscope_kernels.text.codes import count_codes

    counts = np.zeros(size, np.int64)
    done = 0
    for codes in stretches:
        count_codes(codes, counts)
        done += len(codes)
        yield Progress("Counting words", done, total, "tokens")
    return counts


def _language(reading: Reading, counts: Longs) -> str | None:
    commonest = np.argpartition(-counts, min(_FORMS_FOR_LANGUAGE, len(counts) - 1))[:_FORMS_FOR_LANGUAGE]
    words = Normaliser(Recipe()).folded([reading.forms[form] for form in commonest])
    return guess_language(words, counts[commonest].tolist())


def _normalise(forms: list[str], counts: Longs, recipe: Recipe, terms: _TermList) -> Task[Ids]:
    """The term of each form. Forms that only other documents hold are passed over."""
    stage = {"none": "Sorting out the words"}.get(recipe.normalise, f"Finding {recipe.normalise}s")
    yield Progress(stage)
    normaliser = Normaliser(recipe)
    term_of_form = np.full(len(forms), NOTHING, np.int32)
    present = np.flatnonzero(counts)
    step = 2_000 if recipe.normalise == LEMMA else 20_000
    for start in range(0, len(present), step):
        part = present[start : start + step]
        folded = normaliser.folded([forms[form] for form in part.tolist()])
        term_of_form[part] = terms.add(*normaliser.reduced(folded))
        yield Progress(stage, start + len(part), len(present), "forms")
    return term_of_form


def _find_phrases(
    reading: Reading, chosen: Longs, encoder: Encoder, counts: Longs, terms: _TermList, recipe: Recipe
) -> Task[PhraseTable]:
    """A stop word may be part of a phrase, as in war_of_independence, but two alone make none."""
    rarest = max(_RAREST_PHRASE, recipe.min_count or 1, automatic_min_count(int(counts.sum())))
    fates = _fates(terms)
    stopped = fates == Fate.STOP_WORD
    eligible = (counts >= rarest) & (stopped | (fates == 0))
    encoded = (encoder.encode(codes)[0] for codes, _ in reading.stretches(chosen))
    keys, together = yield from count_pairs(encoded, eligible, int(counts.sum()))
    keys, together = keys[together >= rarest], together[together >= rarest]
    scores = score_pairs(keys, together, counts)
    firsts, seconds = terms_in(keys)
    good = (scores >= recipe.phrase_score) & ~(stopped[firsts] & stopped[seconds]) & (firsts != seconds)
    pairs = zip(firsts[good].tolist(), seconds[good].tolist(), strict=True)
    spelled = [f"{terms.spellings[first]}_{terms.spellings[second]}" for first, second in pairs]
    skipped = set(recipe.skip_phrases.split())
    joined = np.array([phrase not in skipped for phrase in spelled], np.bool_)
    numbers = np.array(terms.add(spelled, {}), np.int32)
    return PhraseTable(keys[good], together[good], scores[good], numbers, joined)


def _fates(terms: _TermList) -> Ids:
    fates = np.zeros(len(terms.spellings), np.int32)
    fates[list(terms.dropped)] = list(terms.dropped.values())
    return fates


def _rank(terms: _TermList, counts: Longs, min_count: int) -> Task[tuple[Ids, list[str]]]:
    """Each term's row or fate, and the words in row order."""
    yield Progress("Ranking the words")
    rows = _fates(terms)
    wanted = rows == 0
    if not counts[wanted].any():
        raise WordscopeError("Every word was dropped as a stop word, a number or too long. Drop fewer words.")
    rows[wanted] = Fate.RARE
    kept = np.flatnonzero(wanted & (counts >= min_count))
    if not len(kept):
        raise WordscopeError(
            f"Every word is under the minimum count of {min_count:,}; the highest count is "
            f"{counts[wanted].max():,}. Lower the minimum (--min-count), or add text."
        )
    # NumPy sorts by first letters without the GIL, which leaves Python's exact sort little to do.
    words = [terms.spellings[term] for term in kept.tolist()]
    rough = np.concatenate([np.array(part, "U6") for part in slices(words)]).argsort().tolist()
    yield Progress("Ranking the words")
    kept = kept[sorted(rough, key=words.__getitem__)]
    kept = kept[np.argsort(-counts[kept], kind="stable")]
    rows[kept] = np.arange(len(kept))
    return rows, [terms.spellings[term] for term in kept.tolist()]


def _write_ids(
    draft: Draft, reading: Reading, chosen: Longs, encoder: Encoder, rows: Ids, total: int
) -> Task[None]:
    from wordscope_kernels.text.codes import keep_rows

    # With no phrases to join, one table leads straight from forms to rows.
    table = rows if encoder.passes else rows[encoder.term_of_form]
    draft.append("sentence_starts", np.zeros(1, np.int64))
    done = written = 0
    for codes, starts in reading.stretches(chosen):
        done += len(codes)
        if encoder.passes:
            codes, places = encoder.encode(codes)
            starts = places.searchsorted(starts)
        ids, ends = np.empty(len(codes), np.int32), np.empty(len(starts) - 1, np.int64)
        keep_rows(codes, table, starts, ids, ends)
        draft.append("ids", ids[: ends[-1]])
        draft.append("sentence_starts", ends + written)
        written += int(ends[-1])
        yield Progress("Encoding the text", done, total, "tokens")
