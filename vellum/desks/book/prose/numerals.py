"""Numbers as headings write them: in digits, Roman or Han numerals, or spelt out."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from text_to_num import text2num

from vellum.core.patterns import regex

_ROMAN = regex(r"(?=.)C{0,3}(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_VALUES = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_HAN_DIGITS = "〇一二三四五六七八九"
_HAN_VARIANTS = str.maketrans(
    {"○": "〇", "零": "〇", "两": "二", "兩": "二", "廿": "二十", "卅": "三十"}
)
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}
HAN_NUMERALS = f"{_HAN_DIGITS}{''.join(_HAN_UNITS)}○零两兩廿卅"

_CARDINAL_LANGUAGES = ("en", "fr", "de", "es", "it", "pt", "nl")
"""Those of text2num, less Danish: its `to`, `fire` and `ni` would make numbers of plain words."""
_NOT_NUMBERS = frozenset(
    {"non", "prim", "quart", "quint", "sext", "terz", "envier"}
    | {"cents", "vingts", "neufs", "uns", "unes", "unos", "unas", "umas"}
)
"""Plain words that text2num takes for numbers, since it ignores endings."""
_LATIN_WORDS = regex("[a-zà-ÿ ]+")
_LARGEST_SPELT = 999
_VALUES = (*range(1, 21), *range(30, 101, 10))
"""What each row of words below counts: one to twenty, and then by tens."""
_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred"
)
"""For writing a number, which text2num does not do."""
# text2num reads no ordinals. A comma parts the forms of one, and a dash holds the place of one
# that is in another row. Regular French and German ones are read as a cardinal and an ending.
_ORDINAL_ROWS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth "
    "fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth",
    "premier,premiere seconde",
    "erste,erster,erstes - dritte,dritter,drittes - - - siebte,siebter,siebtes achte,achter,achtes",
    "primero,primer segundo tercero cuarto quinto sexto septimo octavo noveno decimo undecimo "
    "duodecimo - - - - - - - vigesimo",
    "primo secondo terzo quarto - sesto settimo ottavo nono - undicesimo dodicesimo tredicesimo "
    "quattordicesimo quindicesimo sedicesimo diciassettesimo diciottesimo diciannovesimo ventesimo",
    "primeiro - terceiro - - - setimo oitavo",
    "eerste tweede derde vierde vijfde zesde zevende achtste negende tiende",
    "первая вторая третья четвертая пятая шестая седьмая восьмая девятая десятая",
)
_ORDINALS: dict[str, int] = {
    word: value
    for row in _ORDINAL_ROWS
    for forms, value in zip(row.split(), _VALUES, strict=False)
    for word in forms.split(",")
    if word != "-"
}
_ORDINAL_ENDINGS = (
    (r"cinqui[eè]me$", "cinq", "fr"),
    (r"neuvi[eè]me$", "neuf", "fr"),
    (r"i[eè]me$", "", "fr"),  # dixième
    (r"i[eè]me$", "e", "fr"),  # onzième
    (r"s?te[rs]?$", "", "de"),  # viertes, zwanzigstes
    (r"te[rs]?$", "", "de"),  # sechstes
)
"""An ending, what takes its place in the cardinal, and the language."""


def folded(text: str) -> str:
    """Returns the text in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def read_number(typed: str) -> int | None:
    """The number that these words or signs are, in full. None if they are anything else."""
    if digits := re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th|er|re|ère|e|º|ª)?", typed):
        return int(digits[1])
    if typed and not typed.strip(HAN_NUMERALS):
        return _han(typed.translate(_HAN_VARIANTS))
    if is_roman(typed):
        return sum(_ROMAN_VALUES[s] for s in re.findall("XC|XL|IX|IV|.", typed.upper()))
    words = re.split(r"[\s‑-]+", unicodedata.normalize("NFC", typed.casefold()))
    words = [word for word in words if word != "the"]
    return _cardinal(" ".join(words)) or _ordinal(words)


def is_roman(typed: str) -> bool:
    return (typed.isupper() or typed.islower()) and bool(_ROMAN.fullmatch(typed.upper()))


def _han(typed: str) -> int:
    if not typed.strip(_HAN_DIGITS) and not any(unit in typed for unit in _HAN_UNITS):
        return int("".join(str(_HAN_DIGITS.index(digit)) for digit in typed))
    total = digit = 0
    for sign in typed:
        if sign in _HAN_UNITS:
            total, digit = total + (digit or 1) * _HAN_UNITS[sign], 0
        else:
            digit = _HAN_DIGITS.index(sign)
    return total + digit


def _cardinal(spelt: str, languages: Sequence[str] = _CARDINAL_LANGUAGES) -> int | None:
    """The number that text2num reads in the first of the languages that has these words."""
    if spelt.strip() in _NOT_NUMBERS or not _LATIN_WORDS.fullmatch(spelt):
        return None
    # A file's name often goes without its umlauts.
    spelt = spelt.replace("funf", "fünf").replace("zwolf", "zwölf")
    for language in languages:
        if language == "en" and spelt.endswith("s"):  # `Fours` and `Hundreds` count nothing.
            continue
        with suppress(ValueError):
            number: int = text2num(spelt, language)
            if 0 < number <= _LARGEST_SPELT:
                return number
    return None


def _ordinal(words: list[str]) -> int | None:
    """Reads an ordinal, such as `twenty first`, `vigésimo primero` or `einundzwanzigstes`."""
    if not words:
        return None
    *leading, last = words
    masculine = re.sub("a$", "o", folded(last))
    value = _ORDINALS.get(folded(last)) or _ORDINALS.get(masculine)
    if value is None:
        return _regular_ordinal(" ".join(words))
    if not leading:
        return value
    if leading[-1] in ("and", "et", "y", "e"):
        leading.pop()
    before = _cardinal(" ".join(leading)) or _ordinal(leading)
    if before is None:
        return None
    if value == 100 and before < 10:  # Two hundredth.
        return before * value
    return before + value if before % 10 == 0 and value < before else None


def _regular_ordinal(spelt: str) -> int | None:
    for ending, replacement, language in _ORDINAL_ENDINGS:
        cardinal, has_ending = re.subn(ending, replacement, spelt)
        if has_ending and (number := _cardinal(cardinal, [language])):
            return number
    return None


def write_like(number: int, model: str) -> str:
    """Writes a number in the manner of a model. One spelt in another language gives digits."""
    english = _ENGLISH.split()
    if is_roman(model):
        written = _roman(number)
    elif not model.strip(HAN_NUMERALS) and number < 100:
        tens, units = divmod(number, 10)
        ten = {0: "", 1: "十"}.get(tens, f"{_HAN_DIGITS[tens]}十")
        return ten + _HAN_DIGITS[units] if units else ten
    elif not model.strip(HAN_NUMERALS):
        return "".join(_HAN_DIGITS[int(digit)] for digit in str(number))
    elif re.split(r"[\s-]", model.lower())[0] in english and number < 100:
        parts = (number,) if number in _VALUES else (number - number % 10, number % 10)
        written = "-".join(english[_VALUES.index(part)] for part in parts).title()
    else:
        return str(number).zfill(len(model) if model.startswith("0") else 1)
    if model.isupper():
        return written.upper()
    return written.lower() if model.islower() else written


def _roman(number: int) -> str:
    written = ""
    for sign, value in _ROMAN_VALUES.items():
        times, number = divmod(number, value)
        written += sign * times
    return written
