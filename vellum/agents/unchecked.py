"""Answers, in a project, an event or a tool that vellum cannot make out."""

from contextlib import suppress

from vellum.agents.decisions import PASS, Decision, refuse, warn
from vellum.agents.hosts.registry import HOSTS, host_named
from vellum.agents.hosts.unknown import Unchecked
from vellum.agents.project import Projects
from vellum.core.wording import listed, printable, shortened


def answer(event: Unchecked) -> Decision:
    """Refuses a tool that may reach a guarded file. Of anything else, it warns the person."""
    projects = Projects(event)
    name = printable(shortened(event.tool or event.origin.name, 80))
    remedy = _remedy(event.sender)
    if event.tool and (risk := _risk(event, projects)):
        fix = remedy or "Use the usual tool for editing files, or the shell."
        return refuse(f"`{name}` is a tool that the hooks cannot check, and it {risk}. {fix}")
    is_repeat = False if event.sender else _has_warned(projects, name)
    if is_repeat:
        return PASS
    kind = "a tool" if event.tool else "an event"
    warning = f"`{name}` is {kind} that the hooks do not know, so it was not checked. {remedy}"
    return warn(warning.rstrip())


def _risk(event: Unchecked, projects: Projects) -> str:
    """How the tool may get round a gate. Empty if nothing shows that it may."""
    for target in event.paths:
        for _, path in projects.guarded(target):
            return f"may change {printable(path)}"
    # The person chose the tools that a server adds, and most have nothing to do with files.
    is_added = event.tool.startswith("mcp_")
    if event.runs and not is_added:
        return "may write anywhere"
    if event.sender and not event.paths and not is_added:
        return "does not say where it writes"
    return ""


def _has_warned(projects: Projects, name: str) -> bool:
    """Whether this session has been warned of this already. From now on, it has."""
    if projects.here is None:
        return False
    key = f"warned of {name}"
    has_warned = bool(projects.here.session.get(key))
    with suppress(OSError):
        projects.here.session.put(key, True)
    return has_warned


def _remedy(sender: str) -> str:
    if not sender:
        return ""
    if sender in HOSTS:
        return wrong_host(sender)
    titles = listed([host_named(name).title for name in HOSTS])
    return (
        f"vellum cannot hold {sender} to the gates: it has hooks only for {titles}. "
        "The author can use one of those here, or stop this one from loading their hooks."
    )


def wrong_host(name: str) -> str:
    """What to tell the person when this host has called the hooks of another."""
    return (
        f"{host_named(name).title} is calling hooks that were set up for another agent. "
        f"For its own, the author should run `vellum hooks install --host {name}`."
    )
