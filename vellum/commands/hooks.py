"""`vellum hook`, `vellum hooks` and `vellum doctor`."""

import os

from vellum.agents.entry import SHIM_REFUSED, SHIM_VARIABLE
from vellum.agents.hosts.registry import DEFAULT_HOST, HOSTS
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Line, Result, gate_result, outcome_result
from vellum.core.checks.errors import VellumError

_HOST = arg(
    "--host",
    f"the program that runs the agent (default: {DEFAULT_HOST})",
    choices=HOSTS,
    default=DEFAULT_HOST,
)


# An agent that ran this itself could tell vellum of a reader who never was.
@command("hook", _HOST, example="vellum hook < event.json", personal=True)
def hook(call: Call) -> Result:
    """Answer one event from a coding agent's host.

    The installed hooks run this, with the event as JSON on standard input. It exits 0 to let the
    action through or hand it to you, and 2 to refuse it.
    """
    # The event and the answer are the process's own streams, so the command line serves them.
    raise VellumError("Only a coding agent's host runs this.", "See `vellum hooks install`.")


@command(
    "hooks install",
    flag("--local", "use the host's local settings file, which is not shared"),
    flag("--git", "add a check before each git commit instead"),
    _HOST,
    example="vellum hooks install",
    personal=True,
)
def install(call: Call) -> Result:
    """Hold a coding agent to this project's gates.

    Adds the hooks to the host's settings file in the project, keeping all else in it, and writes
    the subagents' roles and a skill. Run it again after an upgrade.
    """
    from vellum.agents.install import git, hooks

    if call.args.git and call.args.local:
        raise VellumError("`--git` and `--local` do different jobs.", "Run it once with each.")
    if call.args.git:
        return outcome_result(git.install(call.project))
    return outcome_result(hooks.install(call.project, call.args.host, local=call.args.local))


@command(
    "hooks uninstall",
    flag("--local", "only from the host's local settings file"),
    flag("--git", "only the check before a git commit"),
    arg("--host", "only from this host", choices=HOSTS),
    example="vellum hooks uninstall",
    personal=True,
)
def uninstall(call: Call) -> Result:
    """Take out everything that `hooks install` put in."""
    from vellum.agents.install import git, hooks

    args = call.args
    undone: list[str] = []
    is_everything = not (args.local or args.git or args.host)
    if is_everything or args.local or args.host:
        host_names = [args.host] if args.host else list(HOSTS)
        for host_name in host_names:
            undone += hooks.uninstall(call.project, host_name, local=args.local)
    if is_everything or args.git:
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


@command("doctor", _HOST, example="vellum doctor", personal=False)
def doctor(call: Call) -> Result:
    """Check that the hooks work, by sending test events through them."""
    from vellum.agents.install.doctor import examine

    gate = examine(call.project, call.args.host)
    verdict = "The hooks work." if gate.is_open else "An agent here is not held to the gates."
    return gate_result(gate, verdict)
