"""Applies a recipe to a TokenisedText. Python sees each distinct form once; only kernels see every token."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict, fields, replace

import numpy as np

from wordscope.core.arrays import Ids, Longs, Mask
from wordscope.core.errors import WordscopeError
from wordscope.core.tasks import Progress, Task
from wordscope.corpus.cache import CORPORA
from wordscope.corpus.cleaning.cuts import CUT_FORMS, CleanText
from wordscope.corpus.cleaning.steps import clean, reporting
from wordscope.corpus.encoder import Encoder
from wordscope.corpus.phrases import PhraseTable, count_pairs, score_pairs, terms_in
from wordscope.corpus.term_table import TermTable
from wordscope.corpus.tokenised_text import TokenisedText
from wordscope.io.array_cache import Draft, Entry
from wordscope.io.prefetch import prefetched
from wordscope.text.languages import grammar_words_of, guess_language
from wordscope.text.normalising import Normaliser
from wordscope.text.recipe import KEEP, LEMMA, Recipe
from wordscope.text.terms import Fate, unpack_words
from wordscope_kernels.text import NOTHING

_FORMS_FOR_LANGUAGE = 300
_RAREST_PHRASE = 3
_SCORE_WITH_STOP_WORD = 0.75


def automatic_min_count(tokens: int) -> int:
    """A small text cannot spare its rare words, and a large one learns nothing from them."""
    return 1 if tokens < 2_000 else 2 if tokens < 20_000 else 3 if tokens < 100_000 else 5


def prepare(
    tokenised: TokenisedText,
    recipe: Recipe,
    chosen: Longs,
    whole: Longs,
    key: str | None,
    about: object,
    *,
    literal_drops: bool = False,
) -> Task[Entry]:
    """The arrays of a corpus of the `chosen` documents. `about` is stored with them.

    Phrases are found in `whole`, which includes those, so that all parts of one corpus share its phrases.
    """
    if not tokenised.document_lengths[chosen].any():
        raise WordscopeError("The chosen documents have no words.")
    cleaning = yield from clean(tokenised, recipe, whole)
    with reporting(cleaning, tokenised, recipe, whole) as report, closing(Draft(CORPORA, key)) as draft:
        text = CleanText(tokenised, cleaning.cuts)
        recipe, passes = yield from _encode(draft, text, recipe, chosen, whole, literal_drops)
        for name, array in (yield from report).pack().items():
            draft.append(name, array)
        return draft.finish({"recipe": asdict(recipe), "passes": passes, "about": about})


def _encode(
    draft: Draft, text: CleanText, recipe: Recipe, chosen: Longs, whole: Longs, literal_drops: bool
) -> Task[tuple[Recipe, int]]:
    """Gives the recipe with what was worked out from the text, and the number of tables of phrases."""
    tokenised = text.tokenised
    form_counts = yield from _count_forms(text, chosen)
    uncut = form_counts[: text.first_cut_form]
    if not uncut.any():
        raise WordscopeError("Cleaning left no words. Keep links (--keep-links), or ignore or drop less.")
    recipe = replace(
        recipe,
        min_count=recipe.min_count or automatic_min_count(int(uncut.sum())),
        language=recipe.language or _language(tokenised, uncut),
    )
    is_part = recipe.phrases and len(whole) > len(chosen)
    whole_counts = (yield from _count_forms(text, whole)) if is_part else form_counts
    terms = TermTable()
    cut = terms.add(list(CUT_FORMS.values()), dict(enumerate(CUT_FORMS)))
    known = yield from _normalise(tokenised.forms, whole_counts[: len(uncut)], recipe, terms, literal_drops)
    encoder = Encoder(np.append(known, cut))
    phrasing = replace(recipe, drop_words="") if literal_drops else recipe
    counts = np.bincount(encoder.term_of_form, whole_counts, len(terms)).astype(np.int64)
    for passes_left in reversed(range(recipe.phrase_passes if recipe.phrases else 0)):
        table = yield from _find_phrases(text, whole, encoder, counts, terms, phrasing)
        encoder = replace(encoder, passes=(*encoder.passes, table))
        counted = whole if passes_left else chosen
        encoded = (encoder.encode(codes)[0] for codes, _ in text.stretches(counted))
        counts = yield from _count(encoded, len(terms), int(tokenised.document_lengths[counted].sum()))
    rows, kept = yield from _rank(terms, counts, recipe.min_count or 1)
    yield from _write_ids(draft, text, chosen, encoder, rows, int(form_counts.sum()))
    draft.append("terms", terms.all_spelled())
    draft.append("words", terms.spelled(kept))
    draft.append("term_counts", counts)
    draft.append("term_rows", rows)
    draft.append("term_of_form", encoder.term_of_form)
    draft.append("form_counts", form_counts)
    draft.append("chosen", chosen)
    for number, table in enumerate(encoder.passes):
        for each in fields(table):
            draft.append(f"pass_{number}_{each.name}", getattr(table, each.name))
    return recipe, len(encoder.passes)


def _count_forms(text: CleanText, documents: Longs) -> Task[Longs]:
    tokenised = text.tokenised
    total = int(tokenised.document_lengths[documents].sum())
    if total == len(tokenised.codes):
        return text.form_counts()
    stretches = (codes for codes, _ in text.stretches(documents))
    return (yield from _count(stretches, text.first_cut_form + len(CUT_FORMS), total))


def _count(stretches: Iterable[Ids], size: int, total: int) -> Task[Longs]:
    from wordscope_kernels.text.codes import count_codes

    counts = np.zeros(size, np.int64)
    done = 0
    for codes in stretches:
        count_codes(codes, counts)
        done += len(codes)
        yield Progress("Counting words", done, total, "tokens")
    return counts


def _language(tokenised: TokenisedText, counts: Longs) -> str | None:
    commonest = np.argpartition(-counts, min(_FORMS_FOR_LANGUAGE, len(counts) - 1))[:_FORMS_FOR_LANGUAGE]
    words = Normaliser(Recipe()).words([tokenised.forms[form] for form in commonest])
    return guess_language(words, counts[commonest].tolist())


def _normalise(
    forms: list[str], counts: Longs, recipe: Recipe, terms: TermTable, literal_drops: bool
) -> Task[Ids]:
    """The term of each form. Forms that only other documents hold are passed over."""
    stage = {"none": "Sorting out the words"}.get(recipe.normalise, f"Finding {recipe.normalise}s")
    yield Progress(stage)
    normaliser = Normaliser(recipe, literal_drops=literal_drops)
    term_of_form = np.full(len(forms), NOTHING, np.int32)
    present = np.flatnonzero(counts)
    step = 2_000 if recipe.normalise == LEMMA else 20_000
    for start in range(0, len(present), step):
        part = present[start : start + step]
        term_of_form[part] = terms.add(*normaliser.terms([forms[form] for form in part.tolist()]))
        yield Progress(stage, start + len(part), len(present), "forms")
    return term_of_form


def _find_phrases(
    text: CleanText, chosen: Longs, encoder: Encoder, counts: Longs, terms: TermTable, recipe: Recipe
) -> Task[PhraseTable]:
    """Names such as de Gaulle hold stop words, so a very close pair may have one stop word in it.

    That is never one of the user's own, which must not be readable anywhere in the vocabulary.
    """
    fates, total = terms.fates(), int(counts.sum())
    counts = np.where(np.isin(fates, list(CUT_FORMS)), 0, counts)
    rarest = max(_RAREST_PHRASE, recipe.min_count or 1, automatic_min_count(int(counts.sum())))
    stopped = fates == Fate.STOP_WORD
    eligible = (counts >= rarest) & (stopped | (fates == 0))
    own = Normaliser(replace(recipe, stop_words=False, numbers=KEEP))
    doubtful = np.flatnonzero(eligible & stopped)
    eligible[doubtful[list(own.terms(unpack_words(terms.spelled(doubtful)))[1])]] = False
    encoded = (encoder.encode(codes)[0] for codes, _ in text.stretches(chosen))
    keys, together = yield from count_pairs(encoded, eligible, total)
    keys, together = keys[together >= rarest], together[together >= rarest]
    scores = score_pairs(keys, together, counts)
    firsts, seconds = terms_in(keys)
    if not recipe.grammar_phrases:
        stopped |= _words_of_grammar(terms, eligible, recipe)
    stop_words = stopped[firsts].astype(np.int8) + stopped[seconds]
    needed = np.array([0, _SCORE_WITH_STOP_WORD, np.inf]).clip(min=recipe.phrase_score)[stop_words]
    # Rounding must not keep a pair that is never apart from scoring 1.
    good = (scores.round(9) >= needed) & (firsts != seconds)
    pairs = zip(*(unpack_words(terms.spelled(each[good])) for each in (firsts, seconds)), strict=True)
    spelled = [f"{first}_{second}" for first, second in pairs]
    skipped = set(recipe.skip_phrases.split())
    joined = np.array([phrase not in skipped for phrase in spelled], np.bool_)
    numbers = terms.add(spelled, dict.fromkeys(own.spelling_own_words(spelled), Fate.STOP_WORD))
    return PhraseTable(keys[good], together[good], scores[good], numbers, joined)


def _words_of_grammar(terms: TermTable, among: Mask, recipe: Recipe) -> Mask:
    """Whether or not the recipe drops them. They meet so often that i am would outrank any name."""
    listed = sorted(grammar_words_of(recipe.language or "en") - set(recipe.keep_words.lower().split()))
    plain = replace(recipe, stop_words=False, drop_words="", keep_case=False)
    grammar = {*listed, *Normaliser(plain).words(listed)}
    places, found = np.flatnonzero(among), np.zeros(len(among), np.bool_)
    found[places] = [word.lower() in grammar for word in unpack_words(terms.spelled(places))]
    return found


def _rank(terms: TermTable, counts: Longs, min_count: int) -> Task[tuple[Ids, Longs]]:
    """Each term's row or fate, and the kept terms in row order."""
    yield Progress("Ranking the words")
    rows = terms.fates()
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
    kept = terms.by_spelling(kept)
    yield Progress("Ranking the words")
    kept = kept[np.argsort(-counts[kept], kind="stable")]
    rows[kept] = np.arange(len(kept))
    return rows, kept


def _write_ids(
    draft: Draft, text: CleanText, chosen: Longs, encoder: Encoder, rows: Ids, total: int
) -> Task[None]:
    """One stretch is written while the next is encoded."""
    draft.append("sentence_starts", np.zeros(1, np.int64))
    done = written = 0
    with closing(prefetched(encoder.kept_ids(text.stretches(chosen), rows), 2)) as stretches:
        for stretch in stretches:
            if stretch:
                ids, ends, tokens = stretch
                draft.append("ids", ids)
                draft.append("sentence_starts", ends + written)
                done, written = done + tokens, written + len(ids)
            yield Progress("Encoding the text", done, total, "tokens")
