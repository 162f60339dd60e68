"""Writes a merged book into the project's files."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vellum.core.checks.finding import Finding
from vellum.core.formats.editing import new_document, set_fields
from vellum.core.storage.change import Change
from vellum.core.wording import slug
from vellum.desks.book.edition.edition import FRONT
from vellum.desks.book.edition.names import chapter_names
from vellum.desks.book.merging.merge import MergedBook, MergedPage
from vellum.desks.book.merging.structure import is_numbered
from vellum.desks.book.merging.version import CHAPTERS, Names, Version
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.chapter import Chapter, Matter
from vellum.desks.book.model.folders import natural_order
from vellum.desks.book.revising.renumbering.arranging import Arranged, Place, stage_arrangement
from vellum.desks.book.revising.revision import with_body

_LONGEST_NAME = 40


class Staged(NamedTuple):
    """Where a merged book's pages are."""

    files: list[str]
    """The path of each."""
    moved: dict[str, str]
    """Each renumbered or removed file's old path and its new one."""
    findings: tuple[Finding, ...]


def stage_merged(
    change: Change, merged: MergedBook, mine: Version, labels: Mapping[int, str], why: str
) -> Staged:
    """Stages the pages, with all that follows a chapter. `labels` are to be printed, by page."""
    book = Book(change.view())
    own = book.pages
    pages = dict(enumerate(merged.pages))
    chapters = {at: page for at, page in pages.items() if page.opening.division == CHAPTERS}
    places = [_place(page, own, mine) for page in chapters.values()]
    is_still = [place.old for place in places] == list(book.chapters)
    if is_still and not any(place.fields or place.body is not None for place in places):
        arranged = Arranged({}, [chapter.file for chapter in book.chapters.values()], {}, (), [])
    else:
        arranged = stage_arrangement(change, places, why)
    files = dict(zip(chapters, arranged.files, strict=True))
    if labels:
        _stage_labels(change, {files[at]: label for at, label in labels.items()})
    for at, page in pages.items():
        if at not in chapters:
            above = files.get(at - 1, "")
            files[at] = _stage_matter(change, page, own, above)
    return Staged([files[at] for at in pages], arranged.moved, arranged.findings)


def _place(page: MergedPage, own: Sequence[Chapter | Matter], mine: Version) -> Place:
    def number(index: int | None) -> int | None:
        chapter = None if index is None else own[index]
        return chapter.number if isinstance(chapter, Chapter) else None

    opening = page.opening
    absorbs = tuple(n for n in map(number, page.absorbs) if n is not None)
    if opening.mine is None:
        fields = _new_fields(Names(**opening.renamed), mine)
        return Place(None, absorbs, number(opening.split_from), page.body, fields)
    chapter, before = own[opening.mine], mine.pages[opening.mine]
    body = None if page.body == before.body else page.body
    assert isinstance(chapter, Chapter)
    fields = _renamed_fields(chapter, before.names, opening.renamed)
    return Place(chapter.number, absorbs, None, body, fields, page.is_moved)


def _new_fields(names: Names, mine: Version) -> dict[str, object]:
    """A new chapter's title. Its number is dealt out, and it joins the part that it lands in."""
    fields: dict[str, object] = {"title": names.title}
    chapters = [page.names for page in mine.pages if page.is_chapter]
    if names.label and not is_numbered(names.label):
        fields["label"] = names.label
    elif names.title and not any(is_numbered(each.label) for each in chapters):
        fields["label"] = names.label or names.title
    if names.part and slug(names.part) not in {slug(each.part) for each in chapters}:
        fields["part"] = names.part
    return fields


def _renamed_fields(chapter: Chapter, was: Names, renamed: Mapping[str, str]) -> dict[str, object]:
    fields: dict[str, object] = {"part": renamed["part"]} if "part" in renamed else {}
    if "title" in renamed or "label" in renamed:
        label, title = renamed.get("label", was.label), renamed.get("title", was.title)
        fields["title"] = title
        holds_label = slug(chapter.title) != slug(was.title)
        if "label" in renamed or holds_label or not label:
            fields["label"] = label or title  # A chapter that prints no label has its title there.
    return fields


def _stage_labels(change: Change, labels: Mapping[str, str]) -> None:
    book = Book(change.view())
    for chapter in book.chapters.values():
        label, printed = labels.get(chapter.file), chapter_names(chapter, book.story.language)
        if label and not f"{slug(printed.heading)}-".startswith(f"{slug(label)}-"):
            set_fields(change, chapter.file, {"label": label})


def _stage_matter(
    change: Change, page: MergedPage, own: Sequence[Chapter | Matter], above: str
) -> str:
    """Stages a page of matter, and returns its path. `above` is the path of the page before."""
    opening, title = page.opening, page.opening.renamed.get("title")
    if opening.mine is None:
        folder = layout.FRONT_MATTER if opening.division == FRONT else layout.BACK_MATTER
        path = _free_path(
            change, folder, above, slug(title or "")[:_LONGEST_NAME].strip("-") or "page"
        )
        change.create(path, new_document({"title": title or ""}, page.body))
        return path
    document = own[opening.mine].document
    if page.body != document.body:
        change.edit(
            document.file, with_body(change.staged(document.file) or b"", document.file, page.body)
        )
    if title is not None:
        set_fields(change, document.file, {"title": title})
    return document.file


def _free_path(change: Change, folder: str, above: str, name: str) -> str:
    """A path for a new page that sorts straight after the page above, or first in its folder."""
    taken = [f"{folder}/{each}" for each in change.view().names(folder)]
    number = sum(path.endswith(".md") for path in taken) + 1
    stems = [f"{folder}/{number:02d}-{name}", f"{above.removesuffix('.md')}_{name}"]
    if not above.startswith(folder):
        stems[1] = f"{folder}/00-{name}"
    for stem in stems:
        order = sorted([*taken, f"{stem}.md"], key=natural_order)
        before = order[: order.index(f"{stem}.md")][-1:]
        if f"{stem}.md" not in taken and before == ([above] if above.startswith(folder) else []):
            return f"{stem}.md"
    return f"{stems[0]}.md" if f"{stems[0]}.md" not in taken else f"{stems[0]}-again.md"
