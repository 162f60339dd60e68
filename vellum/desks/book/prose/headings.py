"""What one line says if it is taken for a heading: `CHAPTER VII. Ash`, `Erster Teil`, `第七回`."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from vellum.core.patterns import regex
from vellum.desks.book.prose.numerals import HAN_NUMERALS, folded, is_roman, read_number

LONGEST = 500
"""Characters. Anything longer is prose, however it begins."""


class Rank(Enum):
    """What kind of division of a book a heading opens."""

    PART = auto()
    CHAPTER = auto()
    SERIES = auto()
    """`Letter 3` or a bare numeral, which is a chapter only in a book that has nothing plainer."""
    NAMED = auto()
    """A chapter without a number, such as a prologue."""
    MATTER = auto()
    CONTENTS = auto()
    OTHER = auto()


_VOCABULARY = {
    Rank.CHAPTER: "chapter, chap, ch, chapitre, kapitel, capitulo, capitolo, capitol, hoofdstuk, "
    "kapittel, kapitola, rozdział, luku, fejezet, bolum, глава, розділ, κεφαλαιο, caput, stave",
    Rank.PART: "part, book, volume, vol, partie, livre, tome, teil, buch, band, parte, libro, "
    "livro, tomo, deel, boek, del, czesc, часть, книга, том, phase, epoch, act",
    Rank.SERIES: "letter, lettre, brief, carta, lettera, canto, chant, episode, adventure, story, "
    "day, night, section, scene, abschnitt, tratado",
    Rank.NAMED: "prologue, prolog, prologo, proloog, пролог, prelude, interlude, intermezzo, "
    "epilogue, epilog, epilogo, epiloog, эпилог, coda, conclusion, finale, 楔子, 序章, 引子, "
    "尾声, 尾聲, 终章, 終章, プロローグ, エピローグ, 프롤로그, 에필로그, prologus, epilogus, "
    "prologi, epilogi, giriş, mở đầu, πρόλογος, επίλογος, епілог, פרולוג, אפילוג, تمهيد, "
    "प्रस्तावना, उपसंहार",
    Rank.MATTER: "preface, foreword, introduction, dedication, epigraph, copyright, afterword, "
    "acknowledgments, acknowledgements, about the author, author's note, authors note, "
    "author's preface, translator's preface, transcriber's note, transcriber's notes, "
    "historical note, historical notes, appendix, appendices, "
    "glossary, notes, footnotes, endnotes, bibliography, colophon, "
    "avant-propos, postface, remerciements, dedicace, vorwort, vorrede, nachwort, widmung, "
    "danksagung, anhang, prefacio, dedicatoria, agradecimientos, agradecimentos, prefazione, "
    "ringraziamenti, voorwoord, nawoord, предисловие, послесловие, 序, 序言, 前言, 后记, 後記, "
    "あとがき, эпиграф, посвящение, זכויות יוצרים, "
    "antaŭparolo, postparolo",
    Rank.CONTENTS: "contents, table of contents, table des matieres, table, sommaire, inhalt, "
    "inhaltsverzeichnis, indice, sumario, contenido, inhoud, содержание, оглавление, 目录, 目錄, "
    "目次, enhavo, enhavoj",
}
_FORMS = {folded(word): form for form, words in _VOCABULARY.items() for word in words.split(", ")}
_NAMES = frozenset(_VOCABULARY[Rank.NAMED].split(", "))
_WORD = regex(r"\w+")
_OPENERS = frozenset(_WORD.findall(name)[0] for name in _FORMS)
_ARTICLES = ("the", "a")
_COUNTED = (Rank.PART, Rank.CHAPTER, Rank.SERIES)
_SEPARATOR = regex(r"\s*(?:[.:：、·—–]|--+|-(?=\s)|\)|\n)[\s.:—–-]*")
_HAN = regex(
    rf"""
    (?: [第제] \s* ([\d{HAN_NUMERALS}]+) \s* ([回章话話节節장화部卷巻篇부])   # 第七回
      | ([卷巻]) ([{HAN_NUMERALS}]+)                                          # 卷三
    )
    ([\s:：、.·—-]*)    # what parts the label from the title
    (.*)                # the title
    """,
    re.VERBOSE | re.DOTALL,
)
_LETTER_SPACED = regex(r"(?:\w ){3,20}\w")
_LONGEST_NUMBER = 5
"""Words, as in `one hundred and twenty one`."""
_PAST_ANY_LABEL = regex(r"(?:\S++ ){7}\S*\w")
_RUNS_ON = regex(r"([A-Z][a-z]++)(?:(?:[\w’']*+ ){6}\w|[\w’' ]*+[,;!?“”])")


class Heading(NamedTuple):
    """A line read as a heading. In `Chapter 7: Ash`, the label is `Chapter 7`."""

    form: Rank
    label: str
    title: str = ""
    word: str = ""
    """What it counts, in lower case: `chapter`, `letter`. Empty for a bare numeral."""
    numeral: str = ""
    number: int | None = None


@lru_cache(maxsize=32_768)  # An import asks about each paragraph at several of its steps.
def read_heading(text: str) -> Heading | None:
    """Reads a line as a heading. None unless the words themselves make it one."""
    if is_plainly_prose(text):
        return None
    ends_in_bracket = text.rstrip().endswith("]")
    text = text.strip().strip("[]=~*_ \n")
    if ends_in_bracket and text.count("[") > text.count("]"):  # It belongs to the title.
        text += "]"
    if not text or len(text) > LONGEST:
        return None
    if _LETTER_SPACED.fullmatch(text) and folded(text.replace(" ", "")) in _FORMS:
        text = text.replace(" ", "")
    if han := _HAN.fullmatch(text):
        return _han_heading(han)
    if text[:7].lower() == "chapter" and text[7:8].isdecimal():
        text = f"{text[:7]} {text[7:]}"
    # Hindi's vowel signs are no letters to `_WORD`, so such a name is looked up whole.
    may_be_one = text in _NAMES or _opens_as_heading(_WORD.findall(text[:40])[:2])
    return _read_label(text) if may_be_one else None


def is_plainly_prose(text: str) -> bool:
    """Rules most lines out at a glance. Nearly every line of a book is asked about."""
    if not text or text[0] in '“‘"«„':
        return True
    if text[0].islower():  # In lower case a heading has no title.
        return bool(_PAST_ANY_LABEL.match(text))
    # With no mark after the label, it opens with its word or figures, or its title is in capitals.
    runs_on = _RUNS_ON.match(text)
    return bool(runs_on and not _is_opener(runs_on[1]) and _ends_in_lower_case(text))


@lru_cache(maxsize=8192)
def _read_label(text: str) -> Heading | None:
    """The closer look, for a line whose first words could be a heading's."""
    if framed := re.fullmatch(r"[—–-]+\s*(\w+)\s*[—–-]+|\((\w+)\)|§\s*(\w+)", text):
        text = framed[1] or framed[2] or framed[3]
    text = re.sub(r"(?i)^(chap|ch|vol)\.\s*", r"\1 ", text)
    if ordinal := re.match(r"(\d+)\.\s+(\w+)\b(?!\s+\w)", text):  # German: 3. Kapitel.
        form = _FORMS.get(folded(ordinal[2]))
        if form in (Rank.PART, Rank.CHAPTER):
            title = _title(text[ordinal.end() :])
            return Heading(form, ordinal[0], title, folded(ordinal[2]), ordinal[1], int(ordinal[1]))
    head, *rest = _SEPARATOR.split(text, maxsplit=1)
    if re.fullmatch(r"\D+\d+\.\d", text) and (whole := _whole(head, "")):  # Chapter 5.5.
        return whole._replace(label=text, number=None)
    return _whole(head, _title("".join(rest))) or _with_unmarked_title(text)


def _ends_in_lower_case(text: str) -> bool:
    last = text.rpartition(" ")[2]
    return last != last.upper()


def _opens_as_heading(words: list[str]) -> bool:
    """Whether a line's first two words open with a number, or hold the start of a known heading.

    Every heading's do, which spares most lines a closer look.
    """
    if any(map(_is_opener, words)):
        return True
    first = words[1:] if words and words[0].lower() in _ARTICLES else words[:1]
    return any(map(_is_number, first))


@lru_cache(maxsize=65536)
def _is_opener(word: str) -> bool:
    return folded(word) in _OPENERS


@lru_cache(maxsize=65536)
def _is_number(word: str) -> bool:
    return read_number(word) is not None


def _title(text: str) -> str:
    """A title without the punctuation before it or a full stop after it."""
    title = " ".join(text.split()).lstrip(".:—– ")
    is_abbreviation = re.search(r"\.\w?\.$|\b(?:etc|&c|Mrs?|Dr|Jr|Esq|Co)\.$", title)
    return title if is_abbreviation else title.removesuffix(".")


def _han_heading(match: re.Match[str]) -> Heading | None:
    numeral = match[1] or match[4]
    word = match[2] or match[3]
    title = match[6]
    if title and not match[5] and re.search("[，。！？]", title):
        return None
    form = Rank.PART if word in "部卷巻篇부" else Rank.CHAPTER
    label = match.string[: match.start(5)]
    return Heading(form, label, " ".join(title.split()), word, numeral, read_number(numeral))


def _whole(head: str, title: str) -> Heading | None:
    """The heading whose label is the whole of `head`, such as `Part Two`, or None."""
    words = head.split()
    label = " ".join(words)
    if not 0 < len(words) <= _LONGEST_NUMBER + 1 or (label[0].islower() and title):
        return None
    name = folded(label).replace("’", "'")
    if (form := _FORMS.get(name)) and form not in _COUNTED:
        return None if title and form is Rank.CONTENTS else Heading(form, label, title, name)
    if (number := read_number(label)) is not None:
        return Heading(Rank.SERIES, label, title, "", label, number)
    for word, numeral in ((words[0], words[1:]), (words[-1], words[:-1])):
        form = _FORMS.get(folded(word))
        typed = " ".join(numeral)
        number = read_number(typed) if form else None
        is_last = form is Rank.CHAPTER and folded(typed) in ("last", "the last")
        if form and (number is not None or is_last):
            return Heading(form, label, title, folded(word), typed, number)
        if form is Rank.MATTER and len(typed) == 1:  # Appendix A.
            return Heading(form, label, title, name)
    return None


def _with_unmarked_title(text: str) -> Heading | None:
    """Reads a heading with no punctuation before its title: `Chapter 7 The Ferry`.

    `VII THE FERRY` is one too. In `Chapter 7 was dull` no title begins.
    """
    words = text.split()
    for length in range(min(len(words) - 1, _LONGEST_NUMBER), 0, -1):
        title = " ".join(words[length:])
        heading = None if title[0].islower() else _whole(" ".join(words[:length]), _title(title))
        if heading is None or heading.form not in _COUNTED:
            continue
        if heading.word:
            return heading if folded(words[0]) == heading.word or title.isupper() else None
        is_roman_numeral = heading.numeral.isupper() and is_roman(heading.numeral)
        is_in_figures = heading.numeral.isdecimal() or is_roman_numeral
        return heading if is_in_figures and looks_like_title(title) else None
    return None


def looks_like_title(text: str) -> bool:
    """Whether the text is short, and not punctuated as a sentence or a speech is."""
    words = text.split()
    if not words or len(text) > LONGEST or text[0] in "—–-[" or text[0].islower():
        return False
    ending = text.rstrip("”’\"'»」)")[-1:]
    if text[0] in "“‘\"'«»„「" and not ending.isalnum():
        return False
    if text.isupper():
        return ending not in ",:"
    if ending in ".?!":
        long_words = [word for word in words if len(word) > 4]
        return len(words) <= 14 and all(not word[0].islower() for word in (*long_words, words[-1]))
    return len(words) <= 16 and ending not in ",:;—–-…。！？，：" and "。" not in text
