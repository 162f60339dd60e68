"""What a coding agent is told of its runs, and whether it may stop."""

from collections.abc import Container
from pathlib import Path

from vellum.core.checks.finding import told
from vellum.core.checks.gate import Check
from vellum.core.storage.change import changing
from vellum.core.storage.files import Files
from vellum.review.rounds.lookup import all_of, project_state
from vellum.review.rounds.work import RunStatus, Work

MOST_STOP_BLOCKS = 6
_TOLD_AT_STOP = 4


def untracked(seal_check: Check) -> list[str]:
    """Lines that tell an agent of the seals that its shell command broke."""
    return [
        f"{broken.location.file}: {broken.issue} No verdict counts until it is put "
        "back, or written with Write or Edit, which reseals it."
        for broken in seal_check.failures
    ]


def _is_settled(work: Work) -> bool:
    """Whether nothing more is asked of an agent."""
    return work.is_over or work.status is RunStatus.APPROVED


def left_open(
    kind: type[Work], root: Path, streams: Container[str], blocked: int
) -> tuple[list[str], bool]:
    """What is left of these runs when the agent stops, and whether it should go on with them."""
    lines = []
    must_go_on = False
    with changing(root) as change:
        for work in all_of(kind, change.files):
            if work.run.stream not in streams or _is_settled(work):
                continue
            lines.append(f"{work.headline}. {work.next_step}")
            if work.status is not RunStatus.AWAITING:
                must_go_on = True
                project_state(change, work, min(blocked + 1, MOST_STOP_BLOCKS))
                how = " with the question tool" if work.pause_checks else ""
                lines.append(
                    f"If it needs the user, ask them{how} and run {work.command('pause')}."
                )
                findings = (*work.open_findings, *work.gate.failures)
                lines += map(told, findings[:_TOLD_AT_STOP])
    return lines, must_go_on


def reset_stop_blocks(kind: type[Work], root: Path) -> None:
    """Zeroes the count, in `state.json`, of the times that the agent was kept from stopping."""
    with changing(root) as change:
        works = all_of(kind, change.files)
        if works and works[0].is_opened:
            project_state(change, works[0], stop_blocks=0)


def briefing(kind: type[Work], files: Files) -> str:
    """Lists the desk's open runs for an agent that is starting. Empty if there are none."""
    live = [work for work in all_of(kind, files) if work.is_opened and not _is_settled(work)]
    lines = (f"- {work.headline}, in {work.target}. {work.next_step}" for work in live)
    return "\n".join((f"## Open {kind.KIND.noun} runs", *lines)) if live else ""
