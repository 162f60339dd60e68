"""Takes the words and the attachments out of a saved email."""

import re
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import Message as Part
from email.utils import parsedate_to_datetime
from html.parser import HTMLParser
from typing import NamedTuple

from vellum.core.checks.errors import UnreadableError
from vellum.core.patterns import regex
from vellum.core.text.decoding import with_lf
from vellum.core.text.encodings import decode_lossily

_HEADER = regex(r"(?im)^(mime-version|content-type|message-id|received|return-path):")
_HEADERS_FIRST = regex(r"\A(?:From .*\n)?[\w-]+:.*\n(?:(?:[\w-]+:|[ \t]).*\n)+\r?\n")
_UNSEEN = ("head", "style", "script", "title")
_LINES = ("div", "li", "tr", "hr")
_PARAGRAPHS = ("p", "blockquote", "ul", "ol", "table", "pre", "h1", "h2", "h3", "h4")


class Envelope(NamedTuple):
    text: str
    attachments: list[tuple[str, bytes]]
    """Each one's name and contents. Pictures are left out."""
    date: str = ""
    """When it was sent, in ISO form, if it says."""


def is_email(data: bytes, file: str) -> bool:
    """Whether a file is an email as a mail program saves one."""
    headers = _HEADERS_FIRST.match(data[:200_000].decode("latin-1"))
    return bool(headers and (file.lower().endswith(".eml") or _HEADER.search(headers[0])))


def opened(data: bytes, file: str) -> Envelope:
    """An email's text, in its plain form if it has one, and its attachments."""
    envelope = Envelope("", [])
    try:
        mail = message_from_bytes(data, policy=policy.compat32)
        texts = _texts(mail, envelope.attachments)
    except RecursionError:
        fix = "Copy the reader's words into a text file, and record that."
        raise UnreadableError("Its parts are nested too deeply.", fix, file=file) from None
    with suppress(ValueError, OverflowError):
        envelope = envelope._replace(date=parsedate_to_datetime(str(mail["Date"])).isoformat())
    return envelope._replace(text="\n".join(texts))


def _texts(part: Part, attachments: list[tuple[str, bytes]]) -> list[str]:
    """The texts that a mail program would show of a part. Adds its attachments to the list."""
    payload = part.get_payload()
    if isinstance(payload, list):
        inner = [_texts(each, attachments) for each in payload if isinstance(each, Part)]
        if part.get_content_subtype() == "alternative":
            return next((texts for texts in inner if "".join(texts).strip()), [])
        return [text for texts in inner for text in texts]
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes) or part.get_content_maintype() == "image":
        return []
    if part.get_filename() or part.get_content_type() not in ("text/plain", "text/html"):
        attachments.append((part.get_filename() or "an attachment", data))
        return []
    text = with_lf(_decoded(data, part.get_content_charset() or "utf-8"))
    if part.get_content_subtype() == "html":
        return [html_text(text)]
    if str(part.get_param("format")).lower() == "flowed":
        return [_unflowed(text, keeps_space=str(part.get_param("delsp")).lower() != "yes")]
    return [text]


def _decoded(data: bytes, charset: str) -> str:
    # Mail that says Latin-1 means Windows-1252, which has the curly quotes.
    meant = "cp1252" if charset in ("iso-8859-1", "latin1") else charset
    try:
        return data.decode(meant).encode(errors="replace").decode()
    except (LookupError, ValueError):
        return decode_lossily(data)


def _unflowed(text: str, *, keeps_space: bool) -> str:
    """Joins the lines that a mail program wrapped, each of which ends in a space."""
    lines: list[str] = []
    open_at = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")
        runs_on = words.endswith(" ") and words != "-- "
        if runs_on and not keeps_space:
            words = words[:-1]
        if open_at == depth:
            lines[-1] += words
        else:
            lines.append("> " * depth + words)
        open_at = depth if runs_on else None
    return "\n".join(lines)


class _Words(HTMLParser):
    """Collects the lines of an HTML mail, with `> ` before those that it quotes."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line = ""
        self._open = dict.fromkeys(("blockquote", "pre", *_UNSEEN), 0)

    def end_line(self, *, even_if_empty: bool = False) -> None:
        if self._line.strip() or even_if_empty:
            self.lines.append("> " * self._open["blockquote"] + self._line.strip())
        self._line = ""

    def _edge(self, tag: str) -> None:
        if tag in _LINES or tag in _PARAGRAPHS:
            self.end_line()
        if tag in _PARAGRAPHS and self.lines and self.lines[-1].strip("> "):
            self.end_line(even_if_empty=True)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._edge(tag)
        if tag == "br":
            self.end_line(even_if_empty=True)
        elif tag in ("li", "td"):
            self._line += "- " if tag == "li" else " "
        elif tag == "body":
            self._open["head"] = 0
        elif tag in self._open:
            self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag)
        if self._open.get(tag):
            self._open[tag] -= 1

    def handle_data(self, data: str) -> None:
        if any(self._open[tag] for tag in _UNSEEN):
            return
        if not self._open["pre"]:
            data = re.sub(r"[ \t\n]+", " ", data)
        first, *others = data.replace("\xa0", " ").split("\n")
        self._line += first
        for line in others:
            self.end_line(even_if_empty=True)
            self._line = line


def html_text(html: str) -> str:
    """The words of an HTML mail, as its plain form would have them."""
    words = _Words()
    # Outlook's `<![if !supportLists]>` is no HTML, and older parsers stop at what is like it.
    words.feed(re.sub(r"<!\[[^<>]*>?", "", html))
    words.close()
    words.end_line()
    return "\n".join(words.lines)
