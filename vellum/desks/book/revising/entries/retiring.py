"""`vellum bible merge` and `bible remove`: an entry leaves the bible for work/drafts/."""

from collections.abc import Iterator
from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.formats.document import load_document
from vellum.core.formats.editing import set_fields
from vellum.core.formats.fields import as_name, as_separated, is_nothing
from vellum.core.formats.list_removal import remove_items
from vellum.core.formats.lists import add_items
from vellum.core.formats.values import Value
from vellum.core.storage.change import Change
from vellum.core.text.decoding import decode
from vellum.core.wording import counted, listed, shortened
from vellum.desks.book.bible.editing import find_entry
from vellum.desks.book.bible.name_rules import names_of
from vellum.desks.book.model.bible import EntryFile, load_page
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Character, Entry, Knowledge
from vellum.desks.book.revising.entries import references
from vellum.desks.book.revising.entries.acting import Staged, require_movable, stage_draft

_ID_LISTS = ("characters", "flashback", "mentions", "promises-advanced", "custody")
_OWN_FIELDS = ("id", "type", "name", "title", "aliases")
_LIST_FIELDS = ("reinforced", "holders", "history", "former-names")


def stage_merge(change: Change, book: Book, keep_id: str, drop_id: str) -> Staged:
    """Makes two entries one. The one that is kept gains what only the other had."""
    keep, drop = find_entry(book, keep_id), find_entry(book, drop_id)
    if keep is drop:
        raise VellumError(f"Both are {keep.id}.", "Name the entry to keep, and then the other.")
    if keep.entry.kind != drop.entry.kind:
        cause = f"{keep.id} is a {keep.entry.kind}, and {drop.id} is a {drop.entry.kind}."
        raise VellumError(cause, "Only entries of one kind can be merged.")
    require_movable(book, drop)
    texts, unread = references.living_texts(book.files)
    del texts[drop.document.file]
    mentions = list(references.id_mentions(texts, drop.id, keep.id))
    differing = _stage_gains(change, keep, drop)
    draft = stage_draft(change, drop, "merged")
    references.stage_new_id(change, drop.id, keep.id)
    for path in {mention.location.file for mention in mentions}:
        _stage_without_repeats(change, book, path, keep.id)
    merged = load_page(change.view(), keep.document.file).entry
    if isinstance(merged, Knowledge) and merged.superseded_by == keep.id:
        set_fields(change, keep.document.file, {"superseded-by": None})
    references.stage_dismissals(change, book, drop.id, keep.id)
    remarks = [f"References that follow: {len(mentions):,}.", f"Its text goes to {draft}."]
    if differing:
        remarks.append(f"They differ in {listed(differing)}; what {keep.name} has stays.")
    remarks += _unread(unread)
    return Staged(f"merge {drop.name} into {keep.name}", drop, keep.id, mentions, remarks)


def _stage_gains(change: Change, keep: EntryFile[Entry], drop: EntryFile[Entry]) -> list[str]:
    """Gives an entry the other's names, notes, rows and fields. Returns those that differ."""
    path, mine = keep.document.file, keep.document.fields
    if isinstance(keep.entry, Character):
        names = [name for name in dict.fromkeys(names_of(drop)) if name not in names_of(keep)]
        if names := [name for name in names if name != drop.id]:
            add_items(change, path, "aliases", names)
    differing = []
    # A death or a payoff goes with its status, so it is not taken without that.
    same_status = keep.entry.state == drop.entry.state
    typed = keep.entry.fields(), drop.entry.fields()
    for name, theirs in drop.document.fields.items():
        is_same = name in typed[0] and typed[0][name] == typed[1][name]
        if name in _OWN_FIELDS or is_same or not theirs or is_nothing(theirs):
            continue
        is_blank = not mine.get(name) or is_nothing(mine[name])
        if name in _LIST_FIELDS:
            own = as_separated(mine.get(name))
            more = [item for item in as_separated(theirs) if item not in own]
            if more:
                set_fields(change, path, {name: [*own, *more]})
        elif is_blank and (same_status or name not in ("died-in", "payoff-in", "answered-in")):
            set_fields(change, path, {name: theirs})
        elif theirs != mine.get(name):
            shown = f" ({drop.name}: {shortened(theirs, 40)})" if isinstance(theirs, str) else ""
            differing.append(f"`{name}`{shown}")
    notes = drop.document.body.strip()
    if notes and notes not in keep.document.body:
        text = decode(change.staged(path) or b"", path)
        opening = "\n" if text.typed.endswith(("\n", "\r")) else "\n\n"
        added = f"{opening}## From {drop.name}\n\n{notes}\n".replace("\n", text.newline)
        change.edit(path, references.encoded(text, text.typed + added))
    return differing


def _stage_without_repeats(change: Change, book: Book, path: str, entry_id: str) -> None:
    """Where a chapter listed both entries, leaves one. One who is present is not only mentioned."""
    fields = load_document(change.view(), path).fields
    if any(chapter.file == path for chapter in book.chapters.values()):
        is_present = bool(_places_of(entry_id, fields.get("characters")))
        for name in _ID_LISTS:
            first = 0 if name == "mentions" and is_present else 1
            remove_items(change, path, name, _places_of(entry_id, fields.get(name))[first:])
    elif path.startswith(f"{Knowledge.folder}/"):
        rows = as_separated(fields.get("holders"))
        repeats = [at for at in _places_of(entry_id, rows) if rows[at] in rows[:at]]
        remove_items(change, path, "holders", repeats)


def _places_of(entry_id: str, value: Value) -> list[int]:
    """Where a list of ids, or of a fact's holders, has this id."""
    places = []
    for at, item in enumerate(as_separated(value)):
        with suppress(ValueError):  # The ledger reports an item that is no id.
            if as_name(item.get("character") if isinstance(item, dict) else item) == entry_id:
                places.append(at)
    return places


def stage_removal(change: Change, book: Book, entry_id: str) -> Staged:
    """Takes an entry out of the bible, and out of every list. What else names it is reported."""
    page = find_entry(book, entry_id)
    require_movable(book, page)
    texts, unread = references.living_texts(book.files)
    del texts[page.document.file]
    listed_at = set()
    for path, name in _lists(book):
        document = load_document(book.files, path)
        if path in texts and (places := _places_of(page.id, document.fields.get(name))):
            span = document.spans[name,]
            last = span.end_line if span.end_column else span.end_line - 1
            listed_at |= {(path, line) for line in range(span.line, last + 1)}
            remove_items(change, path, name, places)
    mentions = [
        mention._replace(new="")
        if mention.location[:2] in listed_at
        else mention._replace(doubt="only you can say what belongs here")
        for mention in references.id_mentions(texts, page.id, None)
    ]
    left = sum(mention.new is None for mention in mentions)
    remarks = [f"Its text goes to {stage_draft(change, page, 'removed')}."]
    if len(mentions) > left:
        remarks.append(f"It is taken out of {counted(len(mentions) - left, 'list')}.")
    if left:
        remarks.append(f"It is still named in {counted(left, 'place')}, for you to mend.")
    return Staged(f"remove {page.name}", page, "", mentions, [*remarks, *_unread(unread)])


def _lists(book: Book) -> Iterator[tuple[str, str]]:
    """Yields each file and field that may list entries."""
    for chapter in book.chapters.values():
        yield from ((chapter.file, name) for name in _ID_LISTS)
    yield from ((page.document.file, "holders") for page in book.bible.of(Knowledge))


def _unread(paths: list[str]) -> list[str]:
    return [f"{listed(paths)} could not be read, and may still name it."] if paths else []
