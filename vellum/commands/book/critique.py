"""`vellum critique` and `vellum role`."""

from vellum.commands.book.sent_back import handed_in
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import worst_first
from vellum.core.wording import counted, did_you_mean, listed
from vellum.desks.book.notes.looks import LENSES, written
from vellum.desks.book.writing.roles import STAFF


@command(
    "critique record",
    arg("who", "critic, continuity, or both", choices=(*LENSES, "both")),
    arg(
        "chapters", "the chapters that were gone through: 3 5-9", nargs="*", default=[], metavar="N"
    ),
    flag("--all", "every chapter that has prose"),
    arg("--from", "a JSON list of findings; - is standard input", dest="file", metavar="FILE"),
    flag("--nothing", "you went through them yourself, and have no findings"),
    example="vellum critique record critic 7 --from findings.json",
    personal=lambda args: bool(args.nothing),
)
def record(call: Call) -> Result:
    """Record that chapters have been gone through, with what was found.

    The findings replace that critic's earlier ones on those chapters, except blockers that still
    stand. One that is malformed, or whose quote is not in its chapter, is not kept. It then exits
    1, and the chapters do not yet count as looked at.
    """
    from vellum.desks.book.notes.critiquing import record_critique

    args = call.args
    if bool(args.file) == args.nothing:
        raise VellumError("Say what was found.", "Give either `--from FILE` or `--nothing`.")
    if bool(args.chapters) == args.all:
        raise VellumError("Say which chapters were read.", "Give their numbers, or else `--all`.")
    numbers = call.chapter_numbers(args.chapters) or [c.number for c in written(call.book)]
    if not numbers:
        raise VellumError("There is no prose to look at yet.", "Write a chapter first.")
    lenses = [lens for lens in LENSES if args.who in (lens, "both")]
    done = record_critique(
        call.root, lenses, numbers, handed_in(call, args.file) if args.file else None
    )

    chapters, found = call.book.printed.names(numbers), counted(len(done.kept), "finding")
    message = f"Recorded {chapters} as looked at, with {found}."
    if done.refused:
        message = (
            f"Kept {found}. Record the whole list again, for {chapters} to count as looked at."
        )
    kept = worst_first(done.kept)
    view: list[Block] = [Findings(kept), *(Line(why, "bad") for why in done.refused), Line(message)]
    if done.standing:
        still = "From before, these stand until their words change or the author dismisses them:"
        view += (Line(""), Line(still), Findings(done.standing))
    data = {"message": message, "written": done.written, "refused": done.refused}
    return Result(not done.refused, view, (*kept, *done.standing), data)


@command(
    "role",
    arg("name", listed((role.name for role in STAFF), "or"), metavar="NAME"),
    example="vellum role critic",
    personal=False,
)
def role(call: Call) -> Result:
    """Print a role's brief, for an agent that has no subagents, or for a person."""
    briefs = {each.name: each.instructions for each in STAFF}
    name = call.args.name
    if name not in briefs:
        fix = did_you_mean(name, briefs) or f"Give {listed(briefs, 'or')}."
        raise VellumError(f"There is no brief for {name}.", fix.strip())
    return Result(True, [Line(briefs[name].rstrip())], data={"text": briefs[name]})
