"""The hosts that vellum knows. To add one, write a module that has a `HOST`, and name it here."""

from importlib import import_module

from vellum.agents.hosts.host import Host

HOSTS = {
    "claude": "vellum.agents.hosts.claude.host",
    "codex": "vellum.agents.hosts.codex.host",
    "gemini": "vellum.agents.hosts.gemini.host",
}
DEFAULT_HOST = "claude"


def host_named(name: str) -> Host:
    # `pkgutil.resolve_name` would load `typing`, and lengthen the wait before every tool call.
    host: Host = import_module(HOSTS[name]).HOST
    return host


def all_hosts() -> list[Host]:
    return [host_named(name) for name in HOSTS]


def host_option(name: str) -> str:
    """What to put after a vellum command to choose this host."""
    return "" if name == DEFAULT_HOST else f" --host {name}"
