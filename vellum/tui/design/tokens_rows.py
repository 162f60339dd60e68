"""The rows and pages of a tokens design: its gate, its colours, and each role's receipt."""

from collections.abc import Iterable, Iterator
from functools import partial

from textual.content import Content

from vellum.core.files import Files
from vellum.core.finding import Finding, Location
from vellum.core.review import Completion, Failure
from vellum.core.runs import HANDED_OFF, ROUNDS
from vellum.core.wording import counted
from vellum.tokens import layout
from vellum.tokens.color import Color
from vellum.tokens.contrast import shown, solid
from vellum.tokens.csstext import color_text
from vellum.tokens.model import Theme
from vellum.tokens.pairings import Pairing
from vellum.tokens.runs import summary
from vellum.tokens.runs.design import DONE, Design
from vellum.tokens.runs.handoff import handoff_gate
from vellum.tokens.runs.lookup import all_designs
from vellum.tokens.runs.seats import Seat
from vellum.tui.design.rows import Row
from vellum.tui.findings import in_brief
from vellum.tui.text import (
    BAD,
    BLANK,
    GOOD,
    QUIET,
    Block,
    Hanging,
    dotted,
    heading,
    joined,
    labelled,
    line,
    mark,
    plain,
    sentence,
)

_MOST_FINDINGS, _MOST_COLORS, _STRIP, _REPORT_LENGTH = 30, 500, 24, 20_000
_ANSWERS = {"YES": True, "NO": False}


def design_rows(files: Files) -> Iterator[Row]:
    for design in all_designs(files):
        state = (
            dotted(design.status, f"run {design.run.number}") if design.is_opened else "no run yet"
        )
        ok = None if design.status == DONE else design.gate.is_open
        spec = Location(f"{design.folder}/{layout.SPEC}")
        yield Row(design, "", design.name, ok, plain(state), spec, partial(_gate_page, design))
        if design.is_inside:
            yield _tokens_row(design)
        if design.is_opened and design.status != DONE:
            yield from (_seat_row(design, seat) for seat in design.seats.values())


def _tokens_row(design: Design) -> Row:
    check = design.report.check
    errors = check.failures and counted(len(check.failures), "error")
    state = plain(dotted(counted(design.report.token_count, "token"), errors), QUIET)
    where = check.failures[0].location if errors else Location(design.report.paths[0])
    return Row(
        design, "tokens", "tokens", check.passed, state, where, partial(_tokens_page, design)
    )


def _seat_row(design: Design, seat: Seat) -> Row:
    rejected = next((r for r in design.run.rejections if r.dispatch.role == seat.role.name), None)
    state, ok = (
        seat.state.lower(),
        {"pending": None, "dispatched": None}.get(seat.state, seat.holds),
    )
    if rejected and seat.state == "pending":
        state, ok = f"rejected round {rejected.dispatch.details['round']}", False
    elif seat.role.checks:
        state = dotted(state, f"round {seat.round}")
    name, page = seat.role.name, partial(_seat_page, design, seat)
    return Row(design, name, name, ok, plain(state, QUIET), Location(seat.path), page)


def _findings(title: str, findings: Iterable[Finding]) -> Iterator[Block]:
    found = list(findings)
    yield from (BLANK, heading(title)) if found else ()
    for finding in found[:_MOST_FINDINGS]:
        yield from in_brief(finding)
    if more := found[_MOST_FINDINGS:]:
        yield sentence(f"`vellum tokens gate` lists {len(more):,} more.", QUIET)


def _surface(design: Design, theme: Theme) -> Color | None:
    token = design.report.config.default(theme, "surface")
    return token.color if token else None


def _swatch(color: Color, surface: Color | None, width: int) -> Content:
    return plain("█" * width, solid(color, surface))


def _gate_page(design: Design) -> Iterator[Block]:
    gate = handoff_gate(design)
    yield joined(
        heading(design.name),
        "  ",
        mark(design.gate.is_open),
        "open" if design.gate.is_open else "shut",
    )
    for theme in design.report.themes if design.is_inside else ():
        colors = [token.color for token in theme.tokens.values() if token.color][:_STRIP]
        if colors:
            yield BLANK.join(_swatch(color, _surface(design, theme), 2) for color in colors)
    yield sentence(summary.next_step(design))
    yield from (Hanging(mark(False), line(finding.issue)) for finding in design.open_findings)
    yield BLANK
    yield from (labelled(label, line(fact)) for label, fact in summary.facts(design).items())
    if design.run.request:
        yield labelled("Request", line(design.run.request))
    for record in design.run.events(HANDED_OFF)[-1:]:
        is_current = gate.is_open and record.data["seal"] == design.run.seal.hash
        yield labelled(
            "Hand-off", dotted(record.time[:10], "current" if is_current else "out of date")
        )
    yield BLANK
    yield from (Hanging(mark(check.passed), plain(check.title)) for check in gate.checks)
    yield from _findings("To do", design.gate.failures)
    yield from _findings(
        "Worth knowing", (f for f in gate.remarks if f not in design.open_findings)
    )


def _contrast(pair: Pairing) -> Block:
    sample = plain(" Aa ", f"bold {solid(pair.color, pair.background)} on {pair.background.hex}")
    ratio = plain(f"{shown(pair.ratio):>5}", GOOD if pair.passes else BAD)
    needs = plain(f" / {pair.required:<3g}  ", QUIET)
    name = joined(line(pair.token.name), line(f"on {pair.surface.name}", QUIET).pad_left(1))
    return Hanging(joined(sample, " ", mark(pair.passes), ratio, needs), name)


def _tokens_page(design: Design) -> Iterator[Block]:
    report = design.report
    verdict = "meet the contract" if report.check.passed else "break the contract"
    yield joined(
        heading("Tokens"), "  ", mark(report.check.passed), dotted(verdict, report.profile)
    )
    yield from _findings("Errors", report.check.failures)
    for theme, pairs in zip(report.themes, report.pairings, strict=True):
        yield from (BLANK, heading(dotted("Contrast", theme.name))) if pairs else ()
        yield from map(_contrast, pairs[:_MOST_COLORS])
        colors = [(t.name, t.color) for t in theme.tokens.values() if t.color][:_MOST_COLORS]
        yield from (BLANK, heading(dotted("Palette", theme.name))) if colors else ()
        for name, color in colors:
            value = plain(f" {color_text(color):<9} ", QUIET)
            yield Hanging(joined(_swatch(color, _surface(design, theme), 4), value), line(name))
    yield from _findings("Warnings", (f for f in report.findings if f not in report.check.failures))


def _seat_page(design: Design, seat: Seat) -> Iterator[Block]:
    yield heading(seat.role.name)
    label = "Rounds" if seat.role.checks else "Tries"
    for index, attempt in enumerate(seat.tries):
        yield labelled("" if index else label, _attempt(seat, attempt), 8)
    if seat.role.stage in design.run.deadlocked:
        yield sentence(f"After {ROUNDS} rejections it waits for you: `c` continues, `D` declines.")
    own = (f for f in design.gate.failures if f.key.endswith(f":{seat.role.name}"))
    yield from _findings("Does not count", (f for f in own if f.technique.startswith("receipt.")))
    last = next((t for t in seat.tries[::-1] if isinstance(t, Completion)), None)
    if last is None:
        yield line(seat.role.purpose, QUIET)
        yield from (BLANK, sentence("`m` has a model do it, and `r` records a person's review."))
    elif seat.role.checks:
        yield from _receipt(seat, last)
    else:
        yield from (BLANK, plain(seat.reply(last)[:_REPORT_LENGTH]))


def _attempt(seat: Seat, attempt: Completion | Failure) -> Content:
    if isinstance(attempt, Completion):
        is_void = attempt.opens and attempt is not seat.standing
        said, how = dotted(attempt.verdict, is_void and "void"), attempt.known_by
    else:
        said, how = "no receipt", attempt.cause
    number = seat.role.checks and f"round {attempt.dispatch.details['round']}"
    who = dotted(attempt.dispatch.reader, how, attempt.record.time[:10])
    return joined(dotted(number, said), "  ", line(who, QUIET))


def _receipt(seat: Seat, done: Completion) -> Iterator[Block]:
    judgment = seat.judgment(done)
    yield from (BLANK, heading("Findings")) if judgment.remarks else ()
    for remark in judgment.remarks:
        yield Hanging(mark(False if remark.rejects else None), line(remark.text))
    yield from (BLANK, heading("Checks"))
    for answer in judgment.answers:
        question = line(seat.role.checks.get(answer.check, ""))
        lead = joined(mark(_ANSWERS.get(answer.answer)), f"{answer.check} ")
        yield Hanging(lead, joined(question, "\n", line(answer.evidence, QUIET)))
