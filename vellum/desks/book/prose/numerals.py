"""Numbers as headings write them: in digits, Roman or Han numerals, or spelt out."""

import re
import unicodedata
from functools import lru_cache

_ROMAN = re.compile(r"(?=.)C{0,3}(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_VALUES = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}
_HAN_DIGITS = "〇一二三四五六七八九"
_HAN_VARIANTS = str.maketrans(
    {"○": "〇", "零": "〇", "两": "二", "兩": "二", "廿": "二十", "卅": "三十"}
)
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}
HAN_NUMERALS = f"{_HAN_DIGITS}{''.join(_HAN_UNITS)}○零两兩廿卅"

# Each row counts from one to twenty, and then by tens. A comma parts the forms of one number.
_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred"
)
_ROWS = (
    _ENGLISH,
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth "
    "fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth",
    "un,une,premier,premiere deux,seconde trois quatre,quatr cinq,cinqu six sept huit neuf,neuv "
    "dix onze,onz douze,douz treize,treiz quatorze,quatorz quinze,quinz seize,seiz - - - vingt "
    "trente,trent quarante,quarant cinquante,cinquant soixante,soixant",
    "eins,ein,erst zwei drei,dritt vier funf sechs sieben,siebt acht neun zehn elf zwolf dreizehn "
    "vierzehn funfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreissig vierzig funfzig "
    "sechzig",
    "uno,primero,primer dos,segundo tres,tercero cuatro,cuarto cinco,quinto seis,sexto "
    "siete,septimo ocho,octavo nueve,noveno diez,decimo once,undecimo doce,duodecimo trece "
    "catorce quince dieciseis diecisiete dieciocho diecinueve veinte,vigesimo treinta cuarenta",
    "primo due,secondo tre,terzo quattro,quarto cinque sei,sesto sette,settimo otto,ottavo "
    "nove,nono dieci undici,undicesimo dodici,dodicesimo tredici,tredicesimo "
    "quattordici,quattordicesimo quindici,quindicesimo sedici,sedicesimo "
    "diciassette,diciassettesimo diciotto,diciottesimo diciannove,diciannovesimo venti,ventesimo",
    "um,primeiro dois terceiro quatro - - sete,setimo oito,oitavo - dez - doze treze - - "
    "dezesseis dezessete dezoito dezenove vinte trinta",
    "een,eerste twee,tweede drie,derde vierde vijf,vijfde zes,zesde zeven,zevende achtste "
    "negen,negende tien,tiende",
    "первая вторая третья четвертая пятая шестая седьмая восьмая девятая десятая",
)
_VALUES = (*range(1, 21), *range(30, 101, 10))
_SPELT: dict[str, int] = {
    word: value
    for row in _ROWS
    for forms, value in zip(row.split(), _VALUES, strict=False)
    for word in forms.split(",")
}
_JOINERS = frozenset({"and", "et", "y", "e", "the"})


def folded(text: str) -> str:
    """In lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def read_number(typed: str) -> int | None:
    if digits := re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th|er|re|ère|e|º|ª)?", typed):
        return int(digits[1])
    if typed and not typed.strip(HAN_NUMERALS):
        return _han(typed.translate(_HAN_VARIANTS))
    if is_roman(typed):
        return sum(_ROMAN_VALUES[s] for s in re.findall("XC|XL|IX|IV|.", typed.upper()))
    return _spelt([word for word in re.split(r"[\s‑-]+", folded(typed)) if word not in _JOINERS])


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


def _spelt(words: list[str]) -> int | None:
    total = 0
    for word in words:
        value = _word(word)
        if value == 100 and total < 10:
            total = (total or 1) * 100
        elif value is None or total % 10 or (total and value >= total):
            return None
        else:
            total += value
    return total or None


def _word(word: str) -> int | None:
    units, _, tens = word.partition("und")  # German: einundzwanzigstes.
    if units in _SPELT and (value := _word(tens) if tens else None):
        return _SPELT[units] + value
    endings = ("ieme$", "e[rs]?$", "te[rs]?$", "ste[rs]?$")
    stems = (word, re.sub("a$", "o", word), *(re.sub(ending, "", word) for ending in endings))
    return next((_SPELT[stem] for stem in stems if stem in _SPELT and stem != "-"), None)


def write_like(number: int, model: str) -> str:
    """A number in the manner of another. One spelt out in another language gives digits."""
    english = _ENGLISH.split()
    if is_roman(model):
        written = _roman(number)
    elif not model.strip(HAN_NUMERALS) and number < 100:
        tens, units = divmod(number, 10)
        ten = (_HAN_DIGITS[tens] if tens > 1 else "") + "十" * bool(tens)
        return ten + _HAN_DIGITS[units] * bool(units)
    elif not model.strip(HAN_NUMERALS):
        return "".join(_HAN_DIGITS[int(digit)] for digit in str(number))
    elif re.split(r"[\s-]", model.lower())[0] in english and number < 100:
        parts = (number,) if number in _VALUES else (number - number % 10, number % 10)
        written = "-".join(english[_VALUES.index(part)] for part in parts).title()
    else:
        return str(number).zfill(len(model) if model.startswith("0") else 1)
    return written.upper() if model.isupper() else written.lower() if model.islower() else written


def _roman(number: int) -> str:
    written = ""
    for sign, value in _ROMAN_VALUES.items():
        times, number = divmod(number, value)
        written += sign * times
    return written
