"""Brings in what a Markdown file shows but does not hold: its pictures, and embedded notes."""

import base64
import binascii
import os
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from urllib.parse import unquote

from vellum.core import limits
from vellum.core.checks.errors import LimitError
from vellum.core.formats.document import parse_document
from vellum.core.patterns import regex
from vellum.core.storage.files import inside, read_bytes, read_given, really_inside
from vellum.core.wording import slug
from vellum.desks.book.importing.markdown.edits import rewritten
from vellum.desks.book.importing.passages import SourceText
from vellum.desks.book.model.vault import folded, project_paths
from vellum.desks.book.prose.comments import GAP
from vellum.desks.book.prose.foreign.masking import Edit, edited, masked
from vellum.desks.book.prose.markdown import one_line
from vellum.desks.book.prose.private import private_spans
from vellum.desks.book.prose.typed import NOTE_LABEL
from vellum.desks.book.prose.wiki_links import BRACKETS, looks_like_a_file

_DATA = regex(r"data:image/[\w.+-]+;base64,(?P<data>[A-Za-z0-9+/=]++)")
# `![alt](address` or `![alt](<an address>`, up to any title.
_PICTURE = regex(
    r"""
    ( !\[ (?: (?! !\[ ) [^\]] )*+ \] \( )
    (?: < ([^<>]++) > | ( [^()"\n]{1,300}? \.(?i:png|jpe?g|gif) (?=\)) | [^\s)]+ ) )
    """,
    re.VERBOSE,
)
_IMG = regex(r"(?i)<img\s[^<>]{1,2000}>")
_IMG_FIELD = regex(r"""(?i)\s(src|alt)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_EMBED = regex(r"!\[\[(?P<name>[^][|#\n]{1,300})(?:#(?P<part>[^][|\n]*))?(?:\|[^][\n]*)?\]\]")
_IS_PICTURE = regex(r"(?i)\.(?:png|jpe?g|gif|webp|svg|bmp|avif)$")
_HEADING = regex(r"(?m)^(#{1,6}) +(.*)")


class LinkedFiles:
    """The files that one Markdown file names. None outside `top` is ever read."""

    def __init__(self, source: SourceText, top: Path) -> None:
        self._source = source
        self._top = Path(os.path.abspath(top))
        self._embedded_size = 0
        self._embeds = 0

    def brought_in(self, body: str, folder: Path, within: tuple[Path, ...]) -> str:
        """A body with its pictures kept and its notes filled in.

        `within` is its own file, after those that embed it.
        """
        if ";base64," in body:
            body = _DATA.sub(self._decoded, body)
        body = rewritten(body, self._source)
        if "<img" in body or "<IMG" in body:
            tags = _IMG.finditer(_open_text(body))
            body = edited(
                body, (Edit(*t.span(), _as_picture(body[slice(*t.span())])) for t in tags)
            )
        body = _PICTURE.sub(lambda picture: self._kept(picture, folder), body)
        if "[[" in body:
            body = edited(body, self._to_notes(body, folder))
        if "![[" not in body:
            return body
        embeds = _EMBED.finditer(_open_text(body))
        return edited(body, [Edit(*e.span(), self._embed(e, body, folder, within)) for e in embeds])

    def _to_notes(self, body: str, folder: Path) -> Iterator[Edit]:
        """Adds `.md` to each `[[Note|words]]` that is a link, since the note stays behind."""
        for link in BRACKETS.finditer(_open_text(body)):
            target = (link["target"] or "").rstrip()
            is_unclear = target and not looks_like_a_file(target)
            if is_unclear and self._find(f"{target}.md", folder):
                end = link.start("target") + len(target)
                yield Edit(end, end, ".md")

    def _decoded(self, address: re.Match[str]) -> str:
        try:
            data = base64.b64decode(address["data"].rstrip("=") + "==")
        except binascii.Error:
            data = None
        runs = self._source.picture_runs("that is written out in base64", data, "")
        return runs[0].image if runs else address[0]

    def _kept(self, picture: re.Match[str], folder: Path) -> str:
        address = unquote(picture[2] or picture[3])
        is_kept = address.replace("..", "manuscript", 1) in self._source.pictures
        if is_kept or address.startswith("data:"):
            return picture[0]
        kept = self._picture(address, folder)
        return f"{picture[1]}{kept}" if kept else picture[0]

    def _picture(self, address: str, folder: Path) -> str:
        """Keeps a picture, and returns its address in a chapter. Empty if it cannot be kept."""
        path = None if "://" in address else self._find(address, folder)
        data = read_bytes(path, str(path)) if path else None
        runs = self._source.picture_runs(address, data, "")
        return runs[0].image if runs else ""

    def _embed(
        self, embed: re.Match[str], body: str, folder: Path, within: tuple[Path, ...]
    ) -> str:
        typed, name = body[slice(*embed.span())], embed["name"].strip()
        if _IS_PICTURE.search(name):
            kept = self._picture(name, folder)
            return f"![]({kept})" if kept else typed
        path = self._find(f"{name.removesuffix('.md')}.md", folder)
        before = body[body.rfind("\n", 0, embed.start()) + 1 : embed.start()]
        after = body[embed.end() : embed.end() + 300].partition("\n")[0]
        if path is None:
            why = "is not one note in the folder that was imported"
        elif path in within or len(within) > limits.EMBED_DEPTH:
            why = "embeds itself, or lies too deep"
        elif before.strip("> \t") or after.strip():
            why = "is not on a line of its own"
        elif text := _part_of(self._read(path), embed["part"]):
            if not embed["part"]:
                self._source.embedded.append(path)
            text = self.brought_in(_relabelled(text, path), path.parent, (*within, path))
            return f"\n{text}\n".replace("\n", f"\n{before}" if before.strip() else "\n")
        else:
            why = "has no such text"
        self._source.lost.append(f"the text of {typed}, which {why}")
        return typed

    def _read(self, path: Path) -> str:
        body = parse_document(read_given(path), str(path)).body
        self._embedded_size += len(body)
        self._embeds += 1
        if self._embedded_size > limits.FILE_BYTES or self._embeds > limits.EMBEDS:
            size = f"{limits.EMBEDS:,} notes or {limits.FILE_BYTES // limits.MEGABYTE} MB"
            cause = f"What it embeds is past the limit of {size}."
            raise LimitError(cause, "Import the notes' folder instead.", file=self._source.name)
        return body

    def _find(self, name: str, folder: Path) -> Path | None:
        """Looks beside the file, then from the top, then for the one file of that name."""
        for start in (folder, self._top):
            if path := self._file(start.absolute() / name.lstrip("/").replace("\\", "/")):
                return path
        ending = f"/{folded(name).lstrip('/')}"
        named = self._by_name.get(posixpath.basename(ending), ())
        namesakes = [path for path in named if f"/{folded(path)}".endswith(ending)]
        return self._file(self._top / namesakes[0]) if len(namesakes) == 1 else None

    def _file(self, place: Path) -> Path | None:
        path = inside(self._top, str(place))
        is_there = path and really_inside(self._top, place) and os.path.isfile(place)
        return self._top / path if path and is_there else None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in islice(project_paths(self._top), limits.PROJECT_FILES):
            paths.setdefault(folded(posixpath.basename(path)), []).append(path)
        return paths


def _open_text(body: str) -> str:
    """The body at its own length, with comments, code and escapes hidden."""
    spans = (span for span in private_spans(body) if span.is_closed)
    return masked(edited(body, (Edit(s.start, s.end, GAP * (s.end - s.start)) for s in spans)))


def _as_picture(tag: str) -> str:
    fields = {name.lower(): "".join(value) for name, *value in _IMG_FIELD.findall(tag)}
    alt = one_line(fields.get("alt", "")).replace("[", "(").replace("]", ")")
    return f"![{alt}](<{fields['src']}>)" if fields.get("src") else tag


def _part_of(body: str, part: str | None) -> str:
    """A whole note, or the section under one of its headings, or the block with an id."""
    if not part:
        return body.strip("\n")
    if part.startswith("^"):
        blocks = re.split(r"\n\s*\n", body.strip())
        for above, block in zip(["", *blocks], blocks, strict=False):
            if block.split()[-1:] == [part]:
                return block.rstrip().removesuffix(part).rstrip() or above
        return ""
    headings = list(_HEADING.finditer(_open_text(body)))
    for at, heading in enumerate(headings):
        if slug(heading[2]) == slug(part.rpartition("#")[2]):
            ends = (h.start() for h in headings[at + 1 :] if len(h[1]) <= len(heading[1]))
            return body[heading.start() : next(ends, len(body))].strip("\n")
    return ""


def _relabelled(text: str, path: Path) -> str:
    """A note's text, with footnote labels that cannot collide with those around it."""
    return NOTE_LABEL.sub(lambda label: f"[^{slug(path.stem)[:40]}-{label[1]}]", text)
