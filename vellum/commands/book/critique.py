"""`vellum critique` and `vellum role`."""

from vellum.commands.book.sent_back import handed_in, whereabouts
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Block, Findings, Line, Result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import worst_first
from vellum.core.wording import counted, did_you_mean, listed
from vellum.desks.book.notes.cold_sitting import USUAL_WORDS
from vellum.desks.book.notes.critic_parts import parts_of
from vellum.desks.book.notes.looks import LENSES, written
from vellum.desks.book.writing.roles import STAFF


@command(
    "critique read",
    arg("chapter", "the chapter", metavar="N"),
    arg("--part", "which part of a long one (default: 1)", type=int, default=1, metavar="K"),
    arg(
        "--words",
        f"about how many to a part (default: {USUAL_WORDS})",
        type=int,
        default=USUAL_WORDS,
        metavar="N",
    ),
    example="vellum critique read 7",
    personal=False,
)
def read(call: Call) -> Result:
    """Print a chapter for a critic, with the check words that will show it was read."""
    [number, *others] = call.chapter_numbers([call.args.chapter])
    if others:
        raise VellumError("That is several chapters.", "Read one at a time.")
    chapter = call.book.chapter(number)
    parts = parts_of(chapter, call.args.words)
    if not 1 <= call.args.part <= len(parts):
        cause = f"There is no part {call.args.part} of {chapter.name}."
        raise VellumError(cause, f"It has {counted(len(parts), 'part')}.")
    part = parts[call.args.part - 1]
    data = {"chapter": number, "part": call.args.part, "parts": len(parts), "text": part.text}
    return Result(True, [Line(part.text), *whereabouts(call)], data=data)


@command(
    "critique record",
    arg("who", "critic, continuity, or both", choices=(*LENSES, "both")),
    arg(
        "chapters", "the chapters that were gone through: 3 5-9", nargs="*", default=[], metavar="N"
    ),
    flag("--all", "every chapter that has prose"),
    arg(
        "--from",
        "findings and check words, as JSON; - is standard input",
        dest="file",
        metavar="FILE",
    ),
    flag("--nothing", "you went through them yourself, and have no findings"),
    flag("--vouch", "you know that they were read, so the file needs no check words"),
    example="vellum critique record critic 7 --from findings.json",
    personal=lambda args: bool(args.nothing or args.vouch),
)
def record(call: Call) -> Result:
    """Record that chapters have been gone through, with what was found.

    The findings replace that critic's earlier ones on those chapters, except blockers that still
    stand. One that is malformed, or whose quote is not in its chapter, is not kept. It then exits
    1, and the chapters do not yet count as looked at. Nor does a chapter for which the file lacks
    the check words of `vellum critique read`, though the findings are kept.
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
    given = handed_in(call, args.file) if args.file else None
    done = record_critique(
        call.root, lenses, numbers, given, is_vouched_for=args.nothing or args.vouch
    )

    names, found = call.book.printed.names, counted(len(done.kept), "finding")
    said = [
        f"Recorded {names(done.seen)} as looked at, with {found}."
        if done.seen
        else f"Kept {found}."
    ]
    if left := [number for number in numbers if number not in done.seen]:
        said.append(f"Record the whole list again, for {names(left)} to count as looked at.")
    if done.unproved:
        said.append("An author who knows that it was all read can add `--vouch`.")
    message = " ".join(said)
    kept = worst_first(done.kept)
    faults = (Line(why, "bad") for why in (*done.refused, *done.unproved))
    view: list[Block] = [Findings(kept), *faults, Line(message)]
    if done.standing:
        still = "From before, these stand until they are mended or the author dismisses them:"
        view += (Line(""), Line(still), Findings(done.standing))
    data = {
        "message": message,
        "written": done.written,
        "refused": done.refused,
        "unproved": done.unproved,
        "looked_at": done.seen,
    }
    return Result(not left, view, (*kept, *done.standing), data)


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
