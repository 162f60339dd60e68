"""`vellum bible rename`: a new name and id for an entry, and if asked in the prose too."""

from collections.abc import Sequence
from typing import NamedTuple

from vellum.core.checks.errors import VellumError
from vellum.core.formats.editing import set_fields
from vellum.core.storage.change import Change
from vellum.core.wording import counted, listed
from vellum.desks.book.bible.editing import find_entry, id_for
from vellum.desks.book.bible.name_parts import folded, parts_of
from vellum.desks.book.bible.name_places import OldName, replaced
from vellum.desks.book.bible.name_rules import names_of, names_of_others
from vellum.desks.book.model.bible import EntryFile
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import Character, Entry
from vellum.desks.book.revising.entries import references
from vellum.desks.book.revising.entries.acting import Mention, Staged, require_movable
from vellum.desks.book.revising.entries.prose_renaming import ProseRenaming


class Renaming(NamedTuple):
    """What the author asks for."""

    entry: str
    name: str
    prose: bool = False
    also: Sequence[str] = ()
    """Unsure places to change as well, by phrase or as FILE:LINE; or another name, as OLD=NEW."""
    keep: Sequence[str] = ()
    """Places to leave as they are, by phrase or as FILE:LINE."""
    keeps_id: bool = False


def stage_rename(change: Change, book: Book, asked: Renaming) -> Staged:
    """Stages the entry's new name, aliases and id, and with `prose` every sure use of the old."""
    page = find_entry(book, asked.entry)
    name = " ".join(asked.name.split())
    new_id = id_for(page.entry.kind, name)
    if asked.keeps_id or name == page.name:
        new_id = page.id
    if new_id != page.id:
        require_movable(book, page)
    if new_id != page.id and new_id in book.bible.by_id:
        merge = f"`vellum bible merge {new_id} {page.id}`"
        fix = f"If they are one, run {merge}. If not, add `--keep-id`."
        raise VellumError(f"The bible already has {new_id}.", fix)
    if (asked.also or asked.keep) and not asked.prose:
        raise VellumError("`--also` and `--keep` are about the prose.", "Add `--prose`.")
    texts, unread = references.living_texts(book.files)
    pairs = _other_names(asked.also)
    if name != page.name and page.entry.display_name:
        pairs = {page.name: name, **pairs}
    own = [name, *_aliases_now(page, pairs)]
    others = names_of_others(book, page.id)
    is_person = isinstance(page.entry, Character)
    prose = ProseRenaming(book, page, texts)
    for old, new in pairs.items():
        prose.look_for(OldName(old, new, own, others, is_person=is_person))
    for old in page.entry.former_names:
        prose.look_for(OldName(old, name, own, others, is_person=is_person), is_rerun=True)
    mentions: list[Mention] = []
    if asked.prose:
        mentions = prose.stage(change, [each for each in asked.also if "=" not in each], asked.keep)
    remarks = _account(mentions) if asked.prose else _left_in_prose(page, prose.count)
    watched = [old for old in pairs if is_person or asked.prose or _is_a_proper_name(old)]
    _stage_entry(change, page, own, watched)
    if new_id != page.id:
        mentions += references.id_mentions(texts, page.id, new_id)
        change.move(page.document.file, f"{page.entry.folder}/{new_id}.md")
        references.stage_new_id(change, page.id, new_id)
        references.stage_dismissals(change, book, page.id, new_id)
        remarks.append(f"The id becomes {new_id}, wherever it is used.")
    if name != page.name and (kept := [alias for alias in own[1:] if alias in names_of(page)]):
        how = f'`--prose --also "{kept[0]}=NEW"` changes one'
        remarks.append(f"These aliases stay: {listed(kept)}; {how}.")
    if unread:
        remarks.append(f"{listed(unread)} could not be read, and may still have the old name.")
    what = f"rename {page.name} to {name}" if name != page.name else f"finish renaming {name}"
    return Staged(what, page, new_id, mentions, remarks)


def _other_names(also: Sequence[str]) -> dict[str, str]:
    pairs = {}
    for typed in (each for each in also if "=" in each):
        old, _, new = (" ".join(part.split()) for part in typed.partition("="))
        if not old or not new:
            raise VellumError(f"“{typed}” is not OLD=NEW.", 'Write it as `--also "Harry=Hughie"`.')
        pairs[old] = new
    return pairs


def _aliases_now(page: EntryFile[Entry], pairs: dict[str, str]) -> list[str]:
    """A character's aliases, with the new words in them. One that names a place keeps that."""
    aliases = dict(enumerate(names_of(page)[1:]))
    for old, new in pairs.items():
        old_name = OldName(old, new, [new], [], is_person=True)
        places = old_name.places({str(index): alias for index, alias in aliases.items()})
        for index, alias in aliases.items():
            own = [p for p in places if p.file == str(index) and "place" not in p.doubt]
            aliases[index] = new if alias == old else replaced(alias, own)
    return list(dict.fromkeys(aliases.values()))


def _is_a_proper_name(title: str) -> bool:
    """Whether a title is a name, as `The Pequod` is and `The ring` is not."""
    return parts_of(title).is_proper


def _stage_entry(change: Change, page: EntryFile[Entry], own: list[str], old: list[str]) -> None:
    """Sets the entry's name, its aliases, and the old names that the ledger is to watch for."""
    entry, fields = page.entry, dict[str, object]()
    if isinstance(entry, Character) and (entry.name or not entry.title):
        fields["name"] = own[0]
    if "name" not in fields or entry.title == page.name:
        fields["title"] = own[0]
    if own[1:] != names_of(page)[1:]:
        fields["aliases"] = own[1:]
    current = set(map(folded, own))
    former = [
        name for name in dict.fromkeys((*entry.former_names, *old)) if folded(name) not in current
    ]
    if former != list(entry.former_names):
        fields["former-names"] = former
    set_fields(change, page.document.file, fields)


def _account(mentions: list[Mention]) -> list[str]:
    changed = sum(mention.new is not None for mention in mentions)
    remarks = [f"The name changes in {counted(changed, 'place')}."]
    if left := len(mentions) - changed:
        how = "`--also PHRASE` or `--also FILE:LINE` changes one that is unsure"
        remarks.append(f"It is left as it is in {counted(left, 'place')}; {how}.")
    return remarks


def _left_in_prose(page: EntryFile[Entry], count: int) -> list[str]:
    if not count or not (isinstance(page.entry, Character) or _is_a_proper_name(page.name)):
        return []
    return [f"The old name stays in {counted(count, 'place')} in the text; `--prose` changes it."]
