"""What RTF's formatting controls mean, and its tables of fonts, styles and editors."""

import codecs
import re
from dataclasses import dataclass, field
from locale import windows_locale
from typing import NamedTuple

from vellum.desks.book.importing.rtf.syntax import Control, Group
from vellum.desks.book.importing.word.styles import Properties

CHARACTERS = {
    "emdash": "—",
    "endash": "–",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
    "bullet": "•",
    "emspace": "\u2003",
    "enspace": "\u2002",
    "qmspace": "\u2005",
    "zwj": "\u200d",
    "zwnj": "\u200c",
    "ltrmark": "\u200e",
    "rtlmark": "\u200f",
    "tab": "\t",
    "\t": "\t",
    "~": "\xa0",
    "_": "\u2011",
}
_UNDERLINES = ("ul", "uld", "uldash", "uldashd", "uldashdd", "uldb", "ulth", "ulw", "ulwave")
_SWITCHES = {
    "i": "i",
    "b": "b",
    "strike": "strike",
    "striked": "strike",
    "caps": "caps",
    "scaps": "smallCaps",
    "v": "vanish",
    "revised": "ins",
    "deleted": "del",
} | dict.fromkeys(_UNDERLINES, "u")
_SHIFTS = {"super": "superscript", "up": "superscript", "sub": "subscript", "dn": "subscript"}
_ENDS = {"ulnone": "u", "nosupersub": "vertAlign"}
_ALIGNMENTS = {"qc": "center", "ql": "left", "qr": "right", "qj": "both"}
_MEASURES = {
    "ri": "ind-right",
    "sb": "spacing-before",
    "sa": "spacing-after",
    "s": "pStyle",
    "li": "ind-left",
    "lin": "ind-left",
    "outlinelevel": "outlineLvl",
}
_SIDES = {"brdrt": "top", "brdrb": "bottom", "brdrl": "left", "brdrr": "right", "box": "left"}
_CODE_PAGES = {
    0: 1252, 77: 10000, 78: 932, 79: 949, 80: 936, 81: 950, 83: 1255, 84: 1256, 85: 10006,
    86: 10081, 87: 874, 88: 10029, 89: 10007, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950,
    161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874,
    238: 1250, 254: 437, 255: 850,
}  # fmt: skip
"""By a font's character set."""
_MAC = {10000: "roman", 10006: "greek", 10007: "cyrillic", 10029: "latin2", 10081: "turkish"}
_SYSTEMS = {"mac": 10000, "pc": 437, "pca": 850}


@dataclass
class Formatting:
    """The formatting in force, which a group takes from the one around it."""

    run: Properties = field(default_factory=dict)
    paragraph: Properties = field(default_factory=dict)
    font: int | None = None
    editors: dict[str, int] = field(default_factory=dict)
    """Who made the insertion or the deletion, by their place in the table of editors."""
    side: str = ""
    """The border that the next controls describe."""

    def copy(self) -> "Formatting":
        return Formatting(dict(self.run), dict(self.paragraph), self.font, dict(self.editors))

    def apply(self, control: Control) -> None:
        name, value = control
        if name in _SWITCHES:
            _set(self.run, _SWITCHES[name], "1" if value else "")
        elif name in _SHIFTS:
            is_raised = name in ("super", "sub") or value > 3  # Less is only a nudge.
            _set(self.run, "vertAlign", _SHIFTS[name] if value and is_raised else "")
        elif name in _ENDS:
            _set(self.run, _ENDS[name], "")
        elif name == "f":
            self.font = value
        elif name == "plain":
            self.run, self.font = {}, None
        elif name in ("revauth", "revauthdel"):
            self.editors["ins" if name == "revauth" else "del"] = value
        else:
            self._apply_to_paragraph(name, value)

    def _apply_to_paragraph(self, name: str, value: int) -> None:
        if name == "pard":
            self.paragraph = {}
        elif name in _MEASURES:
            self.paragraph[_MEASURES[name]] = str(value)
        elif name in _ALIGNMENTS:
            self.paragraph["jc"] = _ALIGNMENTS[name]
        elif name == "fi":
            _set(self.paragraph, "ind-hanging", str(-value) if value < 0 else "")
        elif name == "pagebb":
            self.paragraph["pageBreakBefore"] = str(value)
        elif name == "dropcapt":
            self.paragraph["framePr-dropCap"] = "drop" if value else "none"
        elif name in _SIDES:
            self.side = f"pBdr-{_SIDES[name]}"
            self.paragraph[self.side] = "single"
        elif name in ("brdrnone", "brdrnil") and self.side:
            self.paragraph[self.side] = "none"
        elif name.startswith(("clbrdr", "trbrdr", "chbrdr", "pgbrdr", "brdrbtw")):
            self.side = ""


def _set(look: Properties, name: str, value: str) -> None:
    if value:
        look[name] = value
    else:
        look.pop(name, None)


class Style(NamedTuple):
    name: str
    formatting: Formatting


class Tables:
    """What the head of the document declares."""

    def __init__(self, root: Group) -> None:
        stated = root.controls
        system = next((page for name, page in _SYSTEMS.items() if name in stated), 1252)
        self._encoding = _codec(stated.get("ansicpg", system)) or "cp1252"
        self._default_font = stated.get("deff", 0)
        self._encodings: dict[int, str] = {}
        self._dingbats: dict[int, str] = {}
        heads = {group.name: group for group in reversed(root.groups)}
        self._read_fonts(heads.get("fonttbl", Group()))
        self.styles = dict(self._style(each) for each in _paragraph_styles(heads))
        """By their numbers."""
        self.editors = [self.text(e).rstrip(";") for e in heads.get("revtbl", Group()).groups]
        about = heads.get("info", Group())
        self.facts = {name: self.text(_unicode(about, name)) for name in ("title", "author")}
        # `deflang` is the language of the program, and the first style's is that of the text.
        normal = next(iter(_paragraph_styles(heads)), Group())
        language = normal.controls.get("lang", stated.get("deflang", 0))
        self.facts["language"] = windows_locale.get(language, "").replace("_", "-")

    def style_of(self, formatting: Formatting) -> Style:
        return self.styles.get(formatting.paragraph.get("pStyle", "0")) or Style("", Formatting())

    def decode(self, data: bytearray, font: int | None) -> str:
        encoding = self._encodings.get(self._default_font if font is None else font)
        return data.decode(encoding or self._encoding, errors="replace")

    def dingbats(self, font: int | None) -> str:
        """The font's name, if it holds symbols in the places of letters."""
        return self._dingbats.get(self._default_font if font is None else font, "")

    def text(self, group: Group) -> str:
        """A group's text without its formatting, on one line."""
        return whole_characters(self._text(group, None)).strip()

    def _text(self, group: Group, font: int | None) -> str:
        pieces = []
        for item in group:
            if isinstance(item, bytearray):
                pieces.append(self.decode(item, font))
            elif isinstance(item, str):
                pieces.append(item)
            elif isinstance(item, Control):
                font = item.value if item.name == "f" else font
                pieces.append(CHARACTERS.get(item.name, ""))
            elif isinstance(item, Group) and not item.is_optional:
                pieces.append(self._text(item, font))
        return "".join(pieces)

    def _read_fonts(self, table: Group) -> None:
        """Each font may have a group of its own, or follow the last without one."""
        font = 0
        for item in (inner for e in table for inner in (e if isinstance(e, Group) else [e])):
            if isinstance(item, bytearray):
                if re.match(rb"(?i)\s*(symbol\s*;|\w*dings|zapf ?dingbats)", item):
                    self._dingbats[font] = item.decode("latin-1").strip("; ")
            elif not isinstance(item, Control):
                continue
            elif item.name == "f":
                font = item.value
            elif item.name == "fcharset":
                self._encodings[font] = _codec(_CODE_PAGES.get(item.value, 0))
            elif item.name == "cpg":
                self._encodings[font] = _codec(item.value)

    def _style(self, group: Group) -> tuple[str, Style]:
        formatting = Formatting()
        for item in group:
            if isinstance(item, Control):
                formatting.apply(item)
        name = self.text(group).rstrip(";").partition(",")[0]  # Other names for it follow a comma.
        return formatting.paragraph.pop("pStyle", "0"), Style(name, formatting)


def whole_characters(text: str) -> str:
    """Joins the two halves in which RTF writes an emoji or a rare Chinese character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _paragraph_styles(heads: dict[str, Group]) -> list[Group]:
    styles = heads.get("stylesheet", Group()).groups
    return [each for each in styles if not each.controls.keys() & {"cs", "ts", "ds"}]


def _unicode(about: Group, name: str) -> Group:
    """A property, which may be given a second time in Unicode."""
    return next(
        (found for each in about.each("ud") for found in each.each(name)), about.first(name)
    )


def _codec(code_page: int) -> str:
    """Empty if there is no such code page."""
    try:
        return codecs.lookup(
            f"mac-{_MAC[code_page]}" if code_page in _MAC else f"cp{code_page}"
        ).name
    except LookupError:
        return ""
