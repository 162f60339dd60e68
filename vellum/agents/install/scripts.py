"""The shell scripts through which a host, or git, reaches vellum."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from vellum.agents.decisions import warn
from vellum.agents.entry import SHIM_REFUSED, SHIM_VARIABLE
from vellum.agents.hosts.host import REFUSED
from vellum.agents.hosts.registry import host_named, host_option
from vellum.agents.own_files import MARK

NOT_INSTALLED = "vellum is not installed on this machine, or cannot start, so nothing was checked."


def _python() -> str:
    """The Python that vellum runs on. The script may be shared, so it names nobody's home."""
    python = Path(sys.executable)
    if python.is_relative_to(Path.home()):
        return '"$HOME"/' + shlex.quote(python.relative_to(Path.home()).as_posix())
    return shlex.quote(python.as_posix())


def _script(
    about: str, arguments: str, exit_code: int, complaint: str, first: Sequence[str] = ()
) -> str:
    """Makes a script that runs vellum with the Python that installed it, or from the PATH.

    Only vellum's own refusal stops work, with `exit_code`. `complaint` is a further line to run if
    vellum cannot start, and `first` are lines to run before all else.
    """
    exits = f"0) exit 0;; {SHIM_REFUSED}) exit {exit_code};;"
    lines = [
        *first,
        f"python={_python()}",
        f"export {SHIM_VARIABLE}=1",
        f'try() {{ "$@" {arguments}; case $? in {exits} esac; }}',
        'if [ -x "$python" ]; then try "$python" -P -m vellum; fi',
        "if command -v vellum >/dev/null 2>&1; then try vellum; fi",
        f"echo '{NOT_INSTALLED}' >&2",
    ]
    if complaint:
        lines.append(complaint)
    lines.append("exit 0")
    header = (
        f"#!/bin/sh\n# {about}\n# {MARK} (format 1), which overwrites any edit.\n"
        "# Each line ends in a comment so that it still runs with Windows line ends.\n"
    )
    return header + "".join(f"{line} #\n" for line in lines)


def shim(host_name: str) -> str:
    """The script that a host runs for each event."""
    return _hook_script("Hands an agent's event to vellum.", host_name)


def anywhere(host_name: str, start_variable: str) -> str:
    """The script that a host runs for each event in any folder, from the person's own settings.

    It acts only below a project's shim. Beside one, the project's settings act instead. It never
    runs that shim, which could be a stranger's.
    """
    marker = f'"$folder/{host_named(host_name).shim}"'
    first = (
        "leave() { cat >/dev/null; exit 0; }",
        f'folder="${start_variable}"',
        f"if [ -f {marker} ]; then leave; fi",
        f"until [ -f {marker} ]; do",
        r"  above=${folder%[/\\]*}",
        '  if [ "$above" = "$folder" ]; then leave; fi',
        '  folder="$above"',
        "done",
    )
    about = "Hands vellum the events of an agent that was started in a project's subfolder."
    return _hook_script(about, host_name, first)


def _hook_script(about: str, host_name: str, first: Sequence[str] = ()) -> str:
    warning = host_named(host_name).render(warn(NOT_INSTALLED), "").out.strip()
    complaint = f"echo {shlex.quote(warning)}" if warning else ""
    arguments = f"hook{host_option(host_name)}"
    return _script(about, arguments, REFUSED, complaint, first)


def commit_check(folder: str) -> str:
    """The script that git runs. `folder` leads from the top of the repository to the project.

    If the project has been moved, the script checks the whole repository.
    """
    place = shlex.quote(f"./{folder}")
    arguments = f'-C "$([ -d {place} ] && printf %s {place} || echo .)" hooks check'
    return _script("Checks what is about to be committed.", arguments, 1, "")
