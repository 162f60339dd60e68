"""`vellum ledger` and `vellum bible`."""

from collections.abc import Callable, Sequence

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Block, Findings, Line, Result, Table, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding
from vellum.core.checks.outcome import Outcome
from vellum.core.wording import counted, did_you_mean, listed
from vellum.desks.book.bible import editing
from vellum.desks.book.bible.canon_rules import broken_reference
from vellum.desks.book.bible.chapter_values import with_chapters
from vellum.desks.book.bible.ledger import bible_findings, ledger_check, ledger_findings
from vellum.desks.book.bible.links import links
from vellum.desks.book.model import layout
from vellum.desks.book.model.book import Book
from vellum.desks.book.model.entries import KINDS


def _report(book: Book, name: str, findings: Sequence[Finding]) -> Result:
    """Presents the findings that are not dismissed, with a summary line that starts with `name`."""
    check = ledger_check(book, findings)
    dismissed = sum(book.dismissals.covering(finding) is not None for finding in findings)
    summary = f"{name} ok" if check.passed else f"{name}: {counted(len(check.failures), 'finding')}"
    summary += f" ({dismissed} dismissed)." if dismissed else "."
    view: list[Block] = [Findings(check.findings), Line(summary, "good" if check.passed else "bad")]
    return Result(check.passed, view, check.findings, {"dismissed": dismissed})


@command("ledger check", example="vellum ledger check", personal=False)
def check(call: Call) -> Result:
    """Find where the chapters and the bible disagree.

    Exits 1 on any finding, other than a note, that is not dismissed.
    """
    return _report(call.book, "ledger", ledger_findings(call.book))


@command("bible validate", example="vellum bible validate", personal=False)
def validate(call: Call) -> Result:
    """Check that every entry is well formed and every id leads somewhere."""
    return _report(call.book, "bible", bible_findings(call.book))


def _assignments(typed: Sequence[str]) -> dict[str, str]:
    """Reads FIELD=VALUE arguments into a dict."""
    values: dict[str, str] = {}
    for word in typed:
        name, equals, value = word.partition("=")
        if name in values:
            raise VellumError(f"`{name}` is given twice.", "Part items with commas, rows with `;`.")
        values[name] = value
        if not equals:
            raise VellumError(f"“{word}” is not FIELD=VALUE.", "Put a value with spaces in quotes.")
    return values


def _setting(call: Call, act: Callable[[dict[str, str]], Outcome]) -> Result:
    """Acts on the FIELD=VALUE arguments, with each chapter in them as its file's id.

    Where the book prints other numbers, the message says which chapters were taken.
    """
    book = call.book
    taken: list[int] = []

    def as_ids(typed: str) -> str:
        try:
            numbers = call.chapter_places([typed])
        except VellumError:
            if book.printed.differ:
                raise
            return typed  # The field's own error says what it should be.
        taken.extend(numbers)
        return ",".join(map(layout.chapter_id, numbers))

    values = _assignments(call.args.values).items()
    outcome = act({name: with_chapters(name, typed, as_ids) for name, typed in values})
    if taken and book.printed.differ:
        names = listed(map(book.chapter_name, dict.fromkeys(taken)))
        outcome = outcome._replace(message=f"{outcome.message} It now names {names}.")
    return outcome_result(outcome)


@command(
    "bible new",
    arg("kind", ", ".join(KINDS), choices=KINDS, metavar="TYPE"),
    arg("name", "its name or title", metavar="NAME"),
    arg("values", "as for `bible set`", nargs="*", metavar="FIELD=VALUE"),
    example='vellum bible new promise "The ring" status=planted planted-in=2',
    personal=False,
)
def new(call: Call) -> Result:
    """Add an entry."""
    args = call.args
    return _setting(call, lambda values: editing.new_entry(call.root, args.kind, args.name, values))


@command(
    "bible set",
    arg("id", "the entry", metavar="ID"),
    arg("values", "what to change", nargs="+", metavar="FIELD=VALUE"),
    example="vellum bible set character-tom status=deceased died-in=12",
    personal=False,
)
def set_values(call: Call) -> Result:
    """Change an entry's fields, and nothing else in its file.

    Lists take commas (aliases=Tom,Tommy), and += adds to one (reinforced+=9).
    Rows take colons: holders+=character-tom:7:knows, history+="7:Left on the ferry".
    A chapter may be given as the book prints it: died-in=printed:12, planted-in=Prologue.
    """
    return _setting(call, lambda values: editing.set_entry(call.root, call.args.id, values))


@command(
    "bible links",
    arg("id", "only this entry (default: all)", nargs="?", metavar="ID"),
    example="vellum bible links character-tom",
    personal=False,
)
def show_links(call: Call) -> Result:
    """List who refers to each entry. Exits 1 on a broken reference."""
    book = call.book
    wanted = call.args.id
    found = [link for link in links(book) if wanted in (None, link.target)]
    entries = [entry for entry in sorted(book.bible.by_id) if wanted in (None, entry)]
    # Each inner dict is an ordered set of the ids that refer to the entry.
    sources: dict[str, dict[str, None]] = {entry: {} for entry in entries}
    for link in found:
        sources.setdefault(link.target, {})[link.source] = None
    if wanted and not sources:
        raise VellumError(
            f"The bible has no {wanted}.", did_you_mean(wanted, book.bible.by_id).strip()
        )
    report = _report(book, "links", broken_reference(book))
    rows = [(target, ", ".join(names) or "nothing") for target, names in sources.items()]
    listing = [
        {
            "from": link.source,
            "field": link.field,
            "to": link.target,
            "file": link.document.file,
            "line": link.location.line,
        }
        for link in found
    ]
    view = [Table(("entry", "referred to by"), rows), *report.view]
    return report._replace(view=view, data={"links": listing})


@command("bible reindex", example="vellum bible reindex", personal=False)
def reindex(call: Call) -> Result:
    """Write each bible folder's _index.md again."""
    return outcome_result(editing.reindex(call.root))
