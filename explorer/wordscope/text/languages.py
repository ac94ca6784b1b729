"""The languages that have stems, lemmas or stop words, and a guess at which one a text is in."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Final

from wordscope.core.errors import WordscopeError
from wordscope.text.language_signs import OWN_STOP_WORDS, is_serbian, language_by_letters
from wordscope.text.recipe import LEMMA, STEM

_LISTED = """
    af Afrikaans sq Albanian ar Arabic hy Armenian eu Basque be Belarusian bn Bengali br Breton bg Bulgarian
    ca Catalan zh Chinese hr Croatian cs Czech da Danish nl Dutch en English eo Esperanto et Estonian
    fi Finnish fr French gd Gaelic gl Galician ka Georgian de German el Greek gu Gujarati ha Hausa he Hebrew
    hi Hindi hu Hungarian is Icelandic id Indonesian ga Irish it Italian ja Japanese ko Korean ku Kurdish
    la Latin lv Latvian lt Lithuanian lb Luxembourgish mk Macedonian ms Malay ml Malayalam mr Marathi
    ne Nepali no Norwegian fa Persian pl Polish pt Portuguese ro Romanian ru Russian sr Serbian st Sesotho
    sk Slovak sl Slovene so Somali es Spanish sw Swahili sv Swedish tl Tagalog ta Tamil th Thai tr Turkish
    uk Ukrainian ur Urdu vi Vietnamese cy Welsh yi Yiddish yo Yoruba zu Zulu
""".split()  # noqa: SIM905
LANGUAGES: Final = dict(zip(_LISTED[::2], _LISTED[1::2], strict=True))

# Stems and stop words serve both of its written forms.
_NORWEGIAN = {"nb": "no", "nn": "no"}
_LEMMA_DICTIONARIES = {"no": "nb", "hr": "hbs", "sr": "hbs"}
_LEAST_COVERAGE = 0.12
# Too meaningful to drop as stop words, but no part of a name or a term.
_MORE_GRAMMAR = {
    "en": "may might must would shall will upon unto thou thee thy thine ye hast hath doth dost shalt wilt "
    "saith said says replied asked cried answered exclaimed "
    "ain't tis twas let one every much many ever never"
}


def language_name(code: str) -> str:
    return LANGUAGES.get(code, code)


def guess_language(words: Sequence[str], counts: Sequence[int]) -> str | None:
    """The language whose stop words cover most of the commonest words, given in small letters."""

    def coverage(code: str) -> int:
        listed = stop_words_of(code)
        return sum(count for word, count in zip(words, counts, strict=True) if word in listed)

    if evident := language_by_letters(words, counts):
        return evident

    import stopwordsiso

    # A tie goes to English. Turkish changes what I means, so it must also show its own letter.
    codes = ["en", *sorted(stopwordsiso.langs() - (set() if "ı" in "".join(words) else {"tr"}))]
    best = max(codes, key=coverage)
    if coverage(best) <= _LEAST_COVERAGE * sum(counts):
        return None
    return (
        "sr"
        if best in ("hr", "sl") and is_serbian(words, counts) and coverage("sr") > coverage("sl")
        else best
    )


@cache
def stop_words_of(code: str) -> frozenset[str]:
    """A long list, which has common nouns too. Empty for a language that has none."""
    import stopwordsiso

    own = OWN_STOP_WORDS.get(code, "").split()
    return frozenset(own or stopwordsiso.stopwords(_NORWEGIAN.get(code, code)))


def droppable_words_of(code: str) -> frozenset[str]:
    """Words of grammar alone, where there is such a list: a historian wants to keep state and war."""
    table = files("wordscope_resources").joinpath("corpora", "stop-words.tsv").read_text(encoding="utf-8")
    lists = dict(line.split("\t") for line in table.splitlines())
    return frozenset(lists.get(_NORWEGIAN.get(code, code), "").split()) or stop_words_of(code)


def grammar_words_of(code: str) -> frozenset[str]:
    """The words that make no phrase with each other."""
    return droppable_words_of(code) | frozenset(_MORE_GRAMMAR.get(code, "").split())


def reducer(method: str, code: str) -> Callable[[list[str]], list[str]]:
    """A function from words to their stems or lemmas."""
    found = _stemmer(code) if method == STEM else _lemmatiser(code)
    if found is None:
        other = LEMMA if method == STEM else STEM
        raise WordscopeError(
            f"There are no {method}s for {language_name(code)}. "
            f"Check the language (--language), or choose {other} or none (--normalise)."
        )
    return found


def _stemmer(code: str) -> Callable[[list[str]], list[str]] | None:
    import Stemmer

    try:
        # Each word is stemmed once, so the stemmer's own cache would only cost time.
        stem: Callable[[list[str]], list[str]] = Stemmer.Stemmer(_NORWEGIAN.get(code, code), 0).stemWords
    except KeyError:
        return None
    return stem


@cache
def _lemmatiser(code: str) -> Callable[[list[str]], list[str]] | None:
    from simplemma import Lemmatizer
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _LEMMA_DICTIONARIES.get(code, code)
    if code not in SUPPORTED_LANGUAGES:
        return None
    lemmatise = Lemmatizer(cache_max_size=0).lemmatize
    return lambda words: [lemmatise(word, code) if word else word for word in words]
