"""`vellum bible rename`, `merge` and `remove`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Difference, Line, Result, cancelled_result, outcome_result
from vellum.core.checks.finding import Finding
from vellum.core.storage.change import Change
from vellum.core.wording import as_typed, counted, sentence_case
from vellum.desks.book.bible.name_rules import old_name
from vellum.desks.book.model.book import Book
from vellum.desks.book.revising.entries.acting import Mention, Revised, Staged, revise
from vellum.desks.book.revising.entries.renaming import Renaming, stage_rename
from vellum.desks.book.revising.entries.retiring import stage_merge, stage_removal

_DRY_RUN = flag("--dry-run", "show every place that would change, and write nothing")
_YES = flag("--yes", "at a terminal, do not show the places and ask first")
_PLACE = {"action": "append", "metavar": "PHRASE"}


@command(
    "bible rename",
    arg("id", "the entry, by its id or its name", metavar="ID"),
    arg("name", "its new name or title", metavar="NAME"),
    flag("--prose", "change the name in the chapters, outlines and notes too"),
    arg("--also", "change an unsure phrase or FILE:LINE too, or another name: OLD=NEW", **_PLACE),
    arg("--keep", "leave this phrase or FILE:LINE as it is", **_PLACE),
    flag("--keep-id", "leave the entry's id as it is"),
    _DRY_RUN,
    _YES,
    example='vellum bible rename character-tom "Hugh Carne" --prose --dry-run',
    personal=lambda args: not args.dry_run,
)
def rename(call: Call) -> Result:
    """Give an entry a new name, and an id to match.

    With --prose the text follows: the whole name, its parts, possessives and capitals. A place
    that may mean someone or something else is listed and left. An old name that is left in the
    text is a finding. Give the same name again to go on with what is left.
    """
    args = call.args
    asked = Renaming(args.id, args.name, args.prose, args.also or (), args.keep or (), args.keep_id)
    return _run(call, partial(stage_rename, asked=asked))


@command(
    "bible merge",
    arg("keep", "the entry that stays", metavar="KEEP"),
    arg("drop", "the entry that goes into it", metavar="DROP"),
    _DRY_RUN,
    _YES,
    example="vellum bible merge character-tom character-old-tom",
    personal=lambda args: not args.dry_run,
)
def merge(call: Call) -> Result:
    """Make two entries one. All that named DROP then names KEEP.

    KEEP gains the names, notes and fields that only DROP had. DROP's file goes to work/drafts/.
    """
    return _run(call, partial(stage_merge, keep_id=call.args.keep, drop_id=call.args.drop))


@command(
    "bible remove",
    arg("id", "the entry, by its id or its name", metavar="ID"),
    _DRY_RUN,
    _YES,
    example="vellum bible remove prop-ring",
    personal=lambda args: not args.dry_run,
)
def remove(call: Call) -> Result:
    """Take an entry out of the bible, to work/drafts/, and out of every list that has it.

    Whatever else names it, such as a chapter's `pov`, is left and reported.
    """
    return _run(call, partial(stage_removal, entry_id=call.args.id))


def _run(call: Call, stage: Callable[[Change, Book], Staged]) -> Result:
    """Makes the change. A person who is there sees every place first, and is asked."""
    if call.args.dry_run or call.args.yes or not call.can_ask:
        return _result(revise(call.root, stage, dry_run=call.args.dry_run), lists_places=True)
    staged = revise(call.root, stage, dry_run=True).staged
    account = Line(" ".join(staged.remarks))
    call.face.show([account, Line(""), *_shown(staged.mentions)])
    changed = sum(mention.new is not None for mention in staged.mentions)
    tally = f"{counted(changed, 'place')} to change, {len(staged.mentions) - changed:,} to leave"
    if not call.face.confirm(f"{sentence_case(staged.what)} ({tally})?"):
        return cancelled_result()
    return _result(revise(call.root, stage, dry_run=False), lists_places=False)


def _result(revised: Revised, *, lists_places: bool) -> Result:
    outcome, staged, snapshot = revised
    # The old names that are left have just been listed, place by place.
    others = tuple(finding for finding in outcome.findings if finding.technique != old_name.id)
    shown = outcome_result(outcome._replace(findings=others))
    places = _shown(staged.mentions) if lists_places else ()
    view = [*places, *shown.view, *_left_to_do(outcome.findings, others)]
    data = {
        **shown.data,
        "id": staged.new_id or None,
        "snapshot": snapshot or None,
        "places": [_to_json(mention) for mention in staged.mentions],
    }
    return Result(True, view, outcome.findings, data)


def _left_to_do(findings: Sequence[Finding], others: Sequence[Finding]) -> list[Line]:
    if len(findings) == len(others):
        return []
    size = counted(len(findings) - len(others), "finding")
    return [Line(f"The old name makes {size}, to mend or dismiss: see `vellum ledger check`.")]


def _shown(mentions: Sequence[Mention]) -> Iterator[Block]:
    """Yields each place that changes, then each that is left, then a tally of the unsure."""
    for mention in mentions:
        if mention.new is not None:
            where = f"{mention.location.file}:{mention.location.line}: {mention.before}"
            pieces = [("same", where), ("deleted", mention.old), ("inserted", mention.new)]
            yield Difference([piece for piece in (*pieces, ("same", mention.after)) if piece[1]])
    left = [mention for mention in mentions if mention.new is None]
    if left:
        yield from (Line(""), Line("Left as it is:", "title"))
    for location, before, old, after, _, doubt, _ in left:
        yield Line(f"{location.file}:{location.line}: {before}{old}{after}  ({doubt})")
    phrases = Counter(mention.phrase for mention in left if mention.phrase)
    if phrases:
        tally = (f"{as_typed(phrase)} {times:,}×" for phrase, times in phrases.most_common())
        yield from (Line(""), Line(f"The phrases that are left: {', '.join(tally)}.", "quiet"))


def _to_json(mention: Mention) -> dict[str, object]:
    return {
        "file": mention.location.file,
        "line": mention.location.line,
        "text": f"{mention.before}{mention.old}{mention.after}",
        "old": mention.old,
        "new": mention.new,
        "phrase": mention.phrase or None,
        "doubt": mention.doubt or None,
    }
