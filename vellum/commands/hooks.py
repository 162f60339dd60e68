"""`vellum hook` and `vellum hooks`."""

import os
from typing import TYPE_CHECKING

from vellum.agents.entry import SHIM_REFUSED, SHIM_VARIABLE
from vellum.agents.hosts.registry import DEFAULT_HOST, HOSTS, host_named
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Line, Result, gate_result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.core.checks.outcome import Outcome
from vellum.core.wording import listed

if TYPE_CHECKING:
    from vellum.agents.install.anywhere import Outside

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
    flag(
        "--anywhere",
        "also hold the agent when it is started in a subfolder. This adds hooks to settings.json "
        "in ~/.claude or ~/.gemini, and two files to the hooks folder there",
    ),
    flag("--yes", "answer yes to the question about `--anywhere`"),
    _HOST,
    example="vellum hooks install",
    personal=True,
)
def install(call: Call) -> Result:
    """Hold a coding agent to this project's gates.

    Adds the hooks to the host's settings file in the project, keeping all else in it, and writes
    the subagents' roles, some commands and a skill. Run it again after an upgrade. It changes
    nothing outside the project unless you say so.
    """
    from vellum.agents.install import git, hooks
    from vellum.agents.install.anywhere import outside_of

    args = call.args
    if args.git and (args.local or args.anywhere):
        other = "--local" if args.local else "--anywhere"
        raise VellumError(f"`--git` and `{other}` do different jobs.", "Run it once with each.")
    if args.git:
        return outcome_result(git.install(call.project))
    outside = outside_of(call.project, args.host)
    if outside is None:
        return outcome_result(_install_in_project_only(call))
    is_told = args.anywhere or args.yes or _agrees(call, outside)
    if is_told:
        outside.missing_events()  # Raises for damaged settings, before anything is written.
    is_held = is_told or outside.is_current()
    outcome = hooks.install(call.project, args.host, local=args.local, anywhere=is_held)
    written = (*outcome.written, *(outside.install() if is_told else ()))
    message = f"{outcome.message}\n{outside.account()}"
    return outcome_result(outcome._replace(message=message, written=written))


def _install_in_project_only(call: Call) -> Outcome:
    from vellum.agents.install import hooks

    host = host_named(call.args.host)
    if call.args.anywhere:
        raise VellumError(f"vellum has no `--anywhere` for {host.title}.", "Leave it out.")
    outcome = hooks.install(call.project, call.args.host, local=call.args.local)
    if host.finds_settings_from(call.project, (call.project / host.settings).parent):
        return outcome
    caution = f"Start {host.title} in the project's own folder: from a subfolder it is not held."
    return outcome._replace(message=f"{outcome.message}\n{caution}")


def _agrees(call: Call, outside: "Outside") -> bool:
    """Asks the person, if there is one and it is needed, for leave to write outside the project."""
    if not call.can_ask or call.face.may_be_agent:
        return False
    if outside.is_current() and outside.is_claimed():
        return False
    need = f"To hold {outside.host.title} when it starts in a subfolder, vellum must go outside "
    call.face.show([Line(f"{need}the project. {outside.offer()}")])
    return call.face.confirm("Do that?")


@command(
    "hooks uninstall",
    flag("--local", "only from the host's local settings file"),
    flag("--git", "only the check before a git commit"),
    flag("--anywhere", "only the hooks in your own settings, which all your projects share"),
    arg("--host", "only from this host", choices=HOSTS),
    example="vellum hooks uninstall",
    personal=True,
)
def uninstall(call: Call) -> Result:
    """Take out everything that `hooks install` put in.

    What `--anywhere` put in your own settings stays while another project that asked for it
    is still in its place.
    """
    from vellum.agents.install import git, hooks, ways
    from vellum.agents.install.anywhere import outside_of

    args = call.args
    undone: list[str] = []
    notices = []
    is_whole = not (args.local or args.git or args.anywhere)
    # The outside part can be taken out after its last project has been deleted.
    root = call.folder if args.anywhere and not (args.local or args.git) else call.project
    for host_name in [args.host] if args.host else list(HOSTS):
        if is_whole or args.local or (args.git and args.host):
            undone += hooks.uninstall(root, host_name, local=args.local)
        outside = outside_of(root, host_name)
        if outside and args.anywhere:
            undone += outside.remove()
        elif outside and (is_whole or args.local) and not (root / outside.host.shim).exists():
            released, notice = outside.release()
            undone += released
            notices.append(notice)
    if args.git or (is_whole and not args.host):
        undone += git.uninstall(root)
    done = "The hooks are removed." if undone else "No hooks were installed."
    if args.anywhere:
        if undone:
            done = "An agent started in a subfolder is no longer held, in any project."
        else:
            done = "Your own settings had no hooks."
    elif left := ways.files_with_hooks(root):
        done = "That part is removed." if undone else "That part was not installed."
        done += f" The hooks in {listed(left)} stay. `vellum hooks uninstall` takes them all out."
    message = " ".join(filter(None, (done, *notices)))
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
