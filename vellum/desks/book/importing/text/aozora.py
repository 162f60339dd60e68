"""Reads Japanese text in Aozora Bunko's notation, which the web-novel sites use for ruby too."""

import re
from collections.abc import Iterator
from contextlib import suppress

from vellum.core.patterns import regex
from vellum.desks.book.importing.passages import (
    Passage,
    PassageStyle,
    SourceText,
    make_passage,
)
from vellum.desks.book.prose.blocks import Kind
from vellum.desks.book.prose.counting import count_words
from vellum.desks.book.prose.inline import TextRun, without_controls

_MARKS = "ruby, which is kept but not counted, and Aozora Bunko's typesetting notes"
_CREDITS = "Aozora Bunko's key to its notation, and its credits"
# Chinese puts titles in the same brackets, so only a reading in kana is a sign.
_SIGN = regex(r"［＃|[\u4e00-\u9fff]《[\u3041-\u30ff]+》")
_NOTE = regex(r"［＃([^］]*)］")
_PIECE = regex(
    r"""
      [｜|] (?P<marked> [^｜|《》\n]{1,50} ) 《 (?P<reading> [^《》]+ ) 》
    | 《《 (?P<stressed> [^《》]+ ) 》》
    | (?P<base> [\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af々〆〇ヶ※]{1,50}    # kanji
              | [A-Za-zＡ-ｚ]{1,50} )
      《 (?P<sound> [^《》]+ ) 》
    """,
    re.VERBOSE,
)
_RARE_CHARACTER = regex(r"※［＃[^］]*?(?:U\+([0-9A-F]{4,5})|([12])-(\d{1,2})-(\d{1,2}))[^］]*］")
_STRESSED_BEFORE = regex(r"([^［］《》｜]{1,100})［＃「\1」に[^］]*傍[点線]］")
_STRESSED_BETWEEN = regex(r"［＃傍[点線]］([^［］《》]+)［＃傍[点線]終わり］")
_RANKS = {"大見出し": 1, "中見出し": 2, "小見出し": 3}
_KEY = regex(r"(?ms)^-{20,}\n【テキスト中に現れる記号について】.*?^-{20,}$")
_COLOPHON = regex(r"(?ms)^底本：.*")


def has_its_notation(content: str) -> bool:
    return ("《" in content or "［＃" in content) and bool(_SIGN.search(content))


def parse(name: str, content: str) -> SourceText:
    """Reads such a text, in which each line is a paragraph."""
    content = without_controls(content)
    source = SourceText(name)
    story = content
    for wrapper in (_KEY, _COLOPHON):
        if found := wrapper.search(story):
            source.set_aside(_CREDITS, found[0])
            story = story[: found.start()] + story[found.end() :]
    opens_page = False
    for line in filter(str.strip, story.split("\n")):
        notes = "".join(_NOTE.findall(line))
        opens_page = opens_page or "改ページ" in notes or "改丁" in notes
        rank = next((rank for word, rank in _RANKS.items() if word in notes), 0)
        passage = make_passage(Kind.PARAGRAPH, _runs(line.strip()), rank)
        source.words += count_words(line)
        source.left_out[_MARKS] += count_words(line) - passage.words
        if passage.text:
            source.passages.append(passage._replace(opens_page=opens_page))
            opens_page = False
    if story != content:
        _mark_title_page(source.passages)
    return source


def _mark_title_page(passages: list[Passage]) -> None:
    """A file from Aozora Bunko itself opens with the title and the author."""
    for at, role in enumerate((PassageStyle.TITLE, PassageStyle.BYLINE)[: len(passages)]):
        passages[at] = passages[at]._replace(role=role)


def _runs(line: str) -> Iterator[TextRun]:
    line = _RARE_CHARACTER.sub(_rare_character, line)
    if "傍" in line:
        line = _STRESSED_BETWEEN.sub(r"《《\1》》", _STRESSED_BEFORE.sub(r"《《\1》》", line))
    line = _NOTE.sub("", line)
    done = 0
    for piece in _PIECE.finditer(line):
        yield TextRun(line[done : piece.start()])
        if piece["stressed"]:
            yield TextRun(piece["stressed"], ("em",))
        else:
            yield TextRun(piece["marked"] or piece["base"], ruby=piece["reading"] or piece["sound"])
        done = piece.end()
    yield TextRun(line[done:])


def _rare_character(note: re.Match[str]) -> str:
    """The character that a note names by its Unicode number, or by its place in JIS X 0213."""
    if note[1]:
        return chr(int(note[1], 16)).encode(errors="replace").decode()
    plane, row, cell = map(int, note.groups()[1:])
    with suppress(ValueError):
        code = bytes((0x8F, 0xA0 + row, 0xA0 + cell))
        return (code if plane == 2 else code[1:]).decode("euc_jis_2004")
    return "※"
