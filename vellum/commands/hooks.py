"""`vellum hook`, `vellum hooks` and `vellum doctor`."""

import os

from vellum.agents.entry import SHIM_REFUSED, SHIM_VARIABLE
from vellum.commands.command import Call, command, flag
from vellum.commands.result import Line, Result, gate_result, outcome_result
from vellum.core.checks.errors import VellumError


# An agent that ran this itself could tell vellum of a reader who never was.
@command("hook", example="vellum hook < event.json", personal=True)
def hook(call: Call) -> Result:
    """Answer one event from a coding agent's host.

    The installed hooks run this, with the event as JSON on standard input. It exits 0 to let the
    action through or hand it to you, and 2 to refuse it.
    """
    # The event and the answer are the process's own streams, so the command line serves them.
    raise VellumError("Only a coding agent's host runs this.", "See `vellum hooks install`.")


@command(
    "hooks install",
    flag("--local", "use .claude/settings.local.json, which is not shared"),
    flag("--git", "add a check before each git commit instead"),
    example="vellum hooks install",
    personal=True,
)
def install(call: Call) -> Result:
    """Hold a coding agent to this project's gates.

    Adds the hooks to .claude/settings.json, keeping all else in it, and writes the subagents'
    roles and a skill. Run it again after an upgrade.
    """
    from vellum.agents.install import git, host

    if call.args.git and call.args.local:
        raise VellumError("`--git` and `--local` do different jobs.", "Run it once with each.")
    if call.args.git:
        return outcome_result(git.install(call.project))
    return outcome_result(host.install(call.project, local=call.args.local))


@command(
    "hooks uninstall",
    flag("--local", "only from .claude/settings.local.json"),
    flag("--git", "only the check before a git commit"),
    example="vellum hooks uninstall",
    personal=True,
)
def uninstall(call: Call) -> Result:
    """Take out everything that `hooks install` put in."""
    from vellum.agents.install import git, host

    args, undone = call.args, []
    if args.local or not args.git:
        undone += host.uninstall(call.project, local=args.local)
    if args.git or not args.local:
        undone += git.uninstall(call.project)
    message = "The hooks are removed." if undone else "No hooks were installed."
    view = [*(Line(f"undid {path}", "quiet") for path in undone), Line(message)]
    return Result(True, view, data={"message": message, "written": undone})


@command("hooks check", example="vellum hooks check", personal=False)
def check(call: Call) -> Result:
    """Check what is staged for a git commit.

    It checks this project, and every one below this folder. Unfinished work passes. Files that
    cannot be read, contradictions in the ledger, a damaged journal and a pivotal chapter accepted
    without its blind read do not.
    """
    from vellum.agents.commit import commit_gate, projects_at

    here = call.folder
    roots = projects_at(here)
    # git's branches share their hooks, so the installed one also runs where there is no project.
    if not roots and SHIM_VARIABLE not in os.environ:
        roots = [call.project]
    gate = commit_gate(here, roots)
    verdict = "Fit to commit." if gate.is_open else "Mend this, or use `git commit --no-verify`."
    result = gate_result(gate, verdict)
    if SHIM_VARIABLE in os.environ:
        return result._replace(view=() if result.ok else result.view, failure_code=SHIM_REFUSED)
    return result


@command("doctor", example="vellum doctor", personal=False)
def doctor(call: Call) -> Result:
    """Check that the hooks work, by sending test events through them."""
    from vellum.agents.install.doctor import examine

    gate = examine(call.project)
    verdict = "The hooks work." if gate.is_open else "An agent here is not held to the gates."
    return gate_result(gate, verdict)
