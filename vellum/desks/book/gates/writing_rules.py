"""May new prose be written now?"""

from collections.abc import Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.wording import counted, sentence_case
from vellum.desks.book.model import layout, state_files
from vellum.desks.book.model.book import Book

_GATE_FIELDS = ("status", "approved", "pivotal")


@rule("state-hand-edited", "structure", Severity.BLOCKER, dismissible=False)
def state_hand_edited(book: Book) -> Iterator[Fault]:
    """A generated file in `state/` does not parse, or is not as vellum wrote it.

    Agents read these files to learn where the story stands, so an edit would mislead them.
    `vellum state rebuild` makes them again. A `state/` that is missing or behind is no fault.
    """
    for path, line, complaint in state_files.tampered(book.files):
        fix = "Run `vellum state rebuild`."
        yield Fault("state:hand-edited", Location(path, line), f"{path} {complaint}.", fix)


@rule("gate-field-unreadable", "structure", Severity.BLOCKER, dismissible=False)
def gate_field_unreadable(book: Book) -> Iterator[Fault]:
    """A chapter's or outline's `status`, `approved` or `pivotal` has a value that means nothing.

    The gates go by these fields. Until it is corrected, the outline counts as not approved and
    the chapter as pivotal.
    """
    for pages in (book.chapters, book.outlines):
        for number, page in pages.items():
            for bad in page.bad_fields:
                if bad.name in _GATE_FIELDS:
                    key = f"state:{layout.chapter_id(number)}-{bad.name}"
                    yield Fault(key, bad.location, bad.issue, f"Correct `{bad.name}`.", number)


@rule("pending-capture", "continuity", Severity.BLOCKER, dismissible=False)
def pending_capture(book: Book) -> Iterator[Fault]:
    """A chapter is accepted but not final, so its facts are not yet in the bible.

    The next chapter would be written from a bible that is behind. Record who died, what was
    promised and who learned what, then run `vellum chapter finalize`.
    """
    for number, chapter in book.chapters.items():
        if chapter.status == "accepted":
            finalize = f"`vellum chapter finalize {chapter.argument}`"
            yield Fault(
                f"state:{chapter.id}-pending-capture",
                chapter.document.at("status", quote="accepted"),
                f"{sentence_case(chapter.name)} is accepted but not final.",
                f"Put its facts in the bible, then run {finalize}.",
                number,
            )


@rule("previous-unaccepted", "structure", Severity.BLOCKER, dismissible=False)
def previous_unaccepted(book: Book, target: int) -> Iterator[Fault]:
    """A new chapter is about to be written while the one before it is neither accepted nor final.

    One chapter is settled before the next is built on it. A file with no prose is still new.
    """
    before = book.chapter_before(target)
    if before and not before.is_settled and not before.document.problem:
        name = sentence_case(book.chapter_name(target))
        finish = "Write it, then run" if not before.has_prose else "Run"
        yield Fault(
            f"state:{before.id}-unaccepted",
            before.document.at("status", quote=before.status),
            f"{name} cannot start until {before.name} is accepted.",
            f"{finish} `vellum chapter accept {book.printed.argument(before.number)}`.",
            before.number,
        )


@rule("voice-debt-open", "voice", Severity.BLOCKER, dismissible=False)
def voice_debt_open(book: Book) -> Iterator[Fault]:
    """A new chapter is about to be written while voice debt is open and `voice_debt_gate` is on.

    Voice debt is the list of prose faults in `work/voice-debt.json` that nobody has dealt with.
    """
    if not (book.config.voice_debt_gate and state_files.open_voice_debt(book.files)):
        return
    from vellum.desks.book.proofing.debt import Debt

    # The author may have mended the passages in their own editor, where no hook runs.
    if items := len(Debt(book).open):
        yield Fault(
            "state:voice-debt",
            Location(layout.VOICE_DEBT),
            f"Voice debt is open: {counted(items, 'item')}.",
            "Mend what `vellum debt list` shows, or the author runs `vellum debt clear`.",
        )


@rule("outline-unapproved", "structure", Severity.BLOCKER, dismissible=False)
def outline_unapproved(book: Book, number: int) -> Iterator[Fault]:
    """A chapter has no outline, or its outline is not approved.

    This gate binds a coding agent: it writes prose only to a plan that you have approved. An
    author who writes alone needs no outlines, and the export does not ask for them.
    """
    key = f"state:{layout.chapter_id(number)}-outline"
    outline = book.outlines.get(number)
    has_twin = any(twin[0] == number for twin in book.outline_files.twins)
    if outline and outline.approved and not has_twin:
        return  # Naming a chapter loads them all, which an open gate need not wait for.
    name, typed = book.chapter_name(number), book.printed.argument(number)
    approve = f"`vellum outline approve {typed}`"
    if outline is None:
        where = Location(layout.outline_path(number))
        fix = f"Start one with `vellum outline new {typed}`; the author then runs {approve}."
        yield Fault(key, where, f"{sentence_case(name)} has no outline.", fix, number)
    elif not outline.approved:
        issue = f"The outline of {name} is not approved."
        yield Fault(
            key, outline.document.at("approved"), issue, f"The author runs {approve}.", number
        )
    for twin_number, first, twin in book.outline_files.twins:
        if twin_number == number:
            issue = f"{first} and {twin} are both the outline of {name}."
            yield Fault(key, Location(twin), issue, "Keep one of them.", number)
