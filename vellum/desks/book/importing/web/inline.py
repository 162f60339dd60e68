"""Small readings of what stands within a paragraph: ruby, addresses, initials, markers."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qs
from xml.etree.ElementTree import Element

from vellum.core.patterns import regex
from vellum.desks.book.importing.web.look import CAPITALS
from vellum.desks.book.importing.web.tree import text_of
from vellum.desks.book.prose.inline import TextRun, unwrapped

END_OF_LINE = TextRun("\n")
"""The edge of a span that is set as a line. Unlike a `<br>`, it never makes an empty one."""

_WEB = regex(r"https?:|mailto:")
_REDIRECT = "https://www.google.com/url?"
_WAY_BACK = regex(r"\W*(?:back|return)(?: to(?: the)? text)?\W*|[↩↵↑←⤴^\ufe0e\ufe0f ]+", re.I)
_BRACKETS = {"[": "]", "(": ")", "{": "}"}


def on_one_line(text: str) -> str:
    """Text without the line ends of its file. The spaces at its two ends stay."""
    return unwrapped(f"|{text}|")[1:-1]


def web_address(address: str) -> str:
    """Where a link leads on the web, past the detour that Google Docs adds. Else empty."""
    if address.startswith(_REDIRECT):
        address = parse_qs(address.removeprefix(_REDIRECT)).get("q", [address])[0]
    return address if _WEB.match(address) else ""


def picture_address(element: Element) -> str:
    """The address of an `img`, or of an SVG's `image`."""
    named = (value for key, value in element.attrib.items() if key.endswith("href"))
    return element.get("src", next(named, "")).strip()


def is_way_back(text: str) -> bool:
    """Whether a link in a note says only that it leads back to the text."""
    return bool(_WAY_BACK.fullmatch(text))


def is_empty_line(element: Element) -> bool:
    """Whether a paragraph is there to leave space, and not to hold an anchor or a picture."""
    is_bare = all(each.tag not in ("a", "img", "svg") for each in element.iter())
    is_line = element.tag == "p" or (element.tag == "div" and element.text == "\u00a0")
    return is_line and is_bare and not text_of(element)


def ends_in_break(runs: list[TextRun]) -> bool:
    """Whether a `<br>` is the last thing that these runs hold."""
    for run in reversed(runs):
        if run.text == "\n" and run is not END_OF_LINE:
            return True
        if run.text.strip() or run.image or run.note:
            break
    return False


def with_initial(initial: str, text: str) -> str:
    """Text with its drop cap, unless it has that letter already and the cap only adorns it."""
    rest = text.lstrip() if "\n" in text[:2] else text
    is_repeated = re.match(rf"\W?{re.escape(initial[-1])}", rest)
    return rest if is_repeated else initial + rest


def ruby_pairs(ruby: Element) -> Iterator[tuple[str, str]]:
    """Each stretch of a `ruby` element's text, with its reading."""
    bases = [ruby.text or ""]
    for child in ruby:
        if child.tag in ("rt", "rtc"):
            bases = [base.strip() for base in bases if base.strip()] or [""]
            if bases[0]:
                yield bases[0], text_of(child)
            bases = bases[1:] or [""]
        elif child.tag == "rb":
            bases.append(text_of(child))
        elif child.tag != "rp":
            bases[-1] += text_of(child)
        bases[-1] += child.tail or ""
    if rest := "".join(bases).strip():
        yield rest, ""


def finished(runs: list[TextRun]) -> list[TextRun]:
    """The runs with their capitals written out, and no brackets or space around a marker."""
    done = [r._replace(text=r.text.upper()) if CAPITALS in r.styles else r for r in runs]
    for place in range(1, len(done) - 1):
        if not done[place].note:
            continue
        before, after = done[place - 1].text, done[place + 1].text
        if after and _BRACKETS.get(before[-1:]) == after[0]:
            before, after = before[:-1], after[1:]
        if after.startswith(" "):
            before = before.rstrip(" ")
        done[place - 1] = done[place - 1]._replace(text=before)
        done[place + 1] = done[place + 1]._replace(text=after)
    return done
