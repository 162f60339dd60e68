"""What each command does about a change that was interrupted.

One that writes finishes it first. One that only looks writes nothing and says so, and a gate
stays shut.
"""

import os
from pathlib import Path

from vellum.commands.command import Call
from vellum.commands.result import Findings, Line, Result
from vellum.core.storage.files import Files
from vellum.core.storage.interruption import Finished, change_interrupted
from vellum.core.storage.pending import PENDING
from vellum.desks.registry import desks_in

GATES = frozenset(
    {
        *("readiness", "export verify", "ledger check", "bible validate", "bible links"),
        *("prose check", "state check", "gate outline", "provenance"),
        *("tokens check", "tokens gate", "plan check", "plan gate", "team check", "board check"),
        "tokens verify",
    }
)
VIEWS = frozenset(
    {
        *("status", "snapshot list", "snapshot diff", "genre list", "genre show", "knowledge"),
        *("pack", "style stats", "read diff", "findings", "debt list", "tokens dispatch"),
        *("plan graph", "plan log", "team discover", "board status", "board styles"),
        *("scene list", "hooks check", "doctor", "conflict list"),
        *("reader list", "read coverage", "notes list"),
        *("cold-read next", "cold-read status", "critique read", "role"),
        "tokens diff",
    }
)
# These have nothing to do with the project's files. A hook decides by its event.
UNCONCERNED = frozenset(
    {"rubric", "explain", "completion", "config get", "config set", "config unset", "hook"}
)


def writes(call: Call) -> bool:
    """Whether this command may write in the project. One that is not listed above is assumed to."""
    args = call.args
    name = args.command.name
    if name in GATES | VIEWS | UNCONCERNED or getattr(args, "dry_run", False):
        return False
    if name in ("dismiss", "tokens dismiss"):
        return not args.list
    if name == "wordcount":
        return bool(args.write or args.retarget)
    if name in ("bible suggest", "chapter sync"):
        return bool(args.write) or call.can_ask
    return True


def half_changed(call: Call) -> list[Path]:
    """The projects here, above here, or named by the command that have a change half finished."""
    args = call.args
    if args.command.name in UNCONCERNED:
        return []
    named = (getattr(args, option, None) for option in ("into", "folder"))
    starts = [call.folder, *(call.path(path).absolute() for path in named if path)]
    folders = dict.fromkeys(folder for start in starts for folder in (start, *start.parents))
    pending = (folder for folder in folders if os.path.exists(folder / PENDING))
    # A project whose very start was interrupted may not look like one yet.
    return [folder for folder in pending if folder in starts or desks_in(folder)]


def with_warning(result: Result, call: Call) -> Result:
    """Adds a warning to a read-only command's result if the project is half changed.

    A gate is shut as well.
    """
    found = [finding for root in half_changed(call) for finding in change_interrupted(Files(root))]
    is_reported = any(finding.location.file == PENDING for finding in result.findings)
    if not found or is_reported:
        return result
    if call.args.command.name in GATES:
        verdict = Line("Nothing above counts until that change is finished.", "bad")
        return result._replace(
            ok=False,
            view=[*result.view, Findings(found), verdict],
            findings=[*result.findings, *found],
        )
    warning = Line(f"vellum: {found[0].issue} {found[0].fix}", "bad")
    return result._replace(complaints=[*result.complaints, warning])


def with_account(result: Result, finished: list[Finished]) -> Result:
    """Adds to a result an account of the interrupted changes that were finished before it ran."""
    if not finished:
        return result
    account = " ".join(each.message for each in finished)
    return result._replace(
        finished=finished,
        data={**result.data, "recovered": account},
        complaints=[Line(f"vellum: {account}"), *result.complaints],
    )
