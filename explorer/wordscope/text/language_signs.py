"""Languages that a list of stop words does not find, or finds under a neighbour's name."""

import re
from collections.abc import Sequence
from typing import Final

_SERBIAN = (
    "а ако али без би бих био била било били бити већ ви вам вас га где да до док други ће ћемо ћеш ћу за "
    "због зато и из или им их ја је јер јесте још ју к ка кад када као како ко код кога која које коју "
    "који којих ли ме међу мене мени ми мој моја му на над нам нас наш не него нека неће ни није нисам "
    "нису о од ова овај ове ово он она оне они оно па по под после пре пред при с са сам само сав сва све "
    "сви свој своје своју се себе си смо сте су та тај тако такође те тебе теби ти то тог тога том ту у "
    "уз чак чији шта што њега његов њему њен њих њој њу"
)
_CYRILLIC, _LATIN = "абвгдђежзијклмнопрстћуфхцчш", "abvgdđežzijklmnoprstćufhcčš"
_TO_LATIN = str.maketrans(dict(zip(_CYRILLIC, _LATIN, strict=True)) | {"љ": "lj", "њ": "nj", "џ": "dž"})
# Words of grammar, for languages that have no published list among ours.
OWN_STOP_WORDS: Final = {
    "sr": f"{_SERBIAN} {_SERBIAN.translate(_TO_LATIN)}",
    "be": "а аб або ад адзін але аднак б без бо будзе бы быў была былі было быць вам вас вось вы гэта гэтага "
    "гэтае гэтай гэты гэтым гэтыя да дзе для ды ж жа з за і й ім іх к калі каб каля ля мае мне мой мы мяне "
    "на над нам нас наш не ні ну па пад пасля перад пра праз пры сабе свае свой сваю сябе та так таксама там "
    "таму то толькі тое той тут ты тым у ў ужо ўжо усе ўсе усё ўсё хто ці цябе чым што як якая які якія яго "
    "яе ён яму яна яно яны я ёй ёсць яшчэ",
}
# Common words that Serbian and Croatian do not share.
_EKAVIAN = (
    "gde vreme posle pre dve takođe šta ko uvek ovde sveta deo mesto mestu evrope hiljada tokom opštine"
)
_IJEKAVIAN = (
    "gdje vrijeme poslije prije dvije također tko uvijek ovdje svijeta dio mjesto mjestu tijekom tisuća"
)
_SCRIPTS = {"hangul": "[가-힣]", "cyrillic": "[а-яёђ-џґ]", "any": r"[^\W\d_]"}


def language_by_letters(words: Sequence[str], counts: Sequence[int]) -> str | None:
    """Korean, Ukrainian, Belarusian or Serbian, if the words in small letters show their own letters."""

    def uses(letters: str) -> int:
        pattern = re.compile(letters)
        return sum(count for word, count in zip(words, counts, strict=True) if pattern.search(word))

    if all(map(str.isascii, words)):
        return None
    hangul, cyrillic, total = map(uses, _SCRIPTS.values())
    if 2 * hangul > total:
        return "ko"
    # Kazakh and its neighbours share і with Ukrainian, and Macedonian shares ј with Serbian.
    if 2 * cyrillic <= total or 50 * uses("[әғқңөүұһҷӣӯѓќѕѣ]") > cyrillic:
        return None
    if 50 * uses("ў") > cyrillic or (20 * uses("і") > cyrillic and 5 * uses("и") < uses("[ыэ]")):
        return "be"
    if 20 * uses("[іїєґ]") > cyrillic and 5 * uses("[ыэъ]") < uses("[іїєґ]"):
        return "uk"
    return "sr" if 30 * uses("[ћђ]|^је$|^који$|^са$") > cyrillic and uses("[јљњћђџ]") else None


def is_serbian(words: Sequence[str], counts: Sequence[int]) -> bool:
    """Whether a text in Latin letters is Serbian rather than Croatian."""
    ours, theirs = (
        sum(count for word, count in zip(words, counts, strict=True) if word in listed)
        for listed in (set(_EKAVIAN.split()), set(_IJEKAVIAN.split()))
    )
    return ours > theirs
