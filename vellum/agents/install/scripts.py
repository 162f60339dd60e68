"""The shell scripts through which a host, or git, reaches vellum."""

import shlex
import sys
from pathlib import Path

from vellum.agents.entry import SHIM_REFUSED, SHIM_VARIABLE
from vellum.agents.own_files import MARK

NOT_INSTALLED = "vellum is not installed on this machine, or cannot start, so nothing was checked."


def _python() -> str:
    """The Python that vellum runs on. The script may be shared, so it names nobody's home."""
    python = Path(sys.executable)
    if python.is_relative_to(Path.home()):
        return '"$HOME"/' + shlex.quote(python.relative_to(Path.home()).as_posix())
    return shlex.quote(python.as_posix())


def _script(about: str, arguments: str, refused: int, exit_code: int, complaint: str) -> str:
    """Tries the Python that installed it, then the PATH. Only vellum's own refusal stops work."""
    lines = (
        f"python={_python()}",
        f"export {SHIM_VARIABLE}=1",
        f'try() {{ "$@" {arguments}; case $? in 0) exit 0;; {refused}) exit {exit_code};; esac; }}',
        'if [ -x "$python" ]; then try "$python" -P -m vellum; fi',
        "if command -v vellum >/dev/null 2>&1; then try vellum; fi",
        f"echo '{NOT_INSTALLED}' >&2",
        *filter(None, [complaint]),
        "exit 0",
    )
    header = (
        f"#!/bin/sh\n# {about}\n# {MARK} (format 1), which overwrites any edit.\n"
        "# Each line ends in a comment so that it still runs with Windows line ends.\n"
    )
    return header + "".join(f"{line} #\n" for line in lines)


def shim() -> str:
    complaint = f"""echo '{{"systemMessage": "{NOT_INSTALLED}"}}'"""
    return _script("Hands an agent's event to vellum.", "hook", SHIM_REFUSED, 2, complaint)


def commit_check(folder: str) -> str:
    """`folder` leads from the top of the repository to the project.

    If the project has been moved, the script checks the whole repository.
    """
    place = shlex.quote(f"./{folder}")
    arguments = f'-C "$([ -d {place} ] && printf %s {place} || echo .)" hooks check'
    return _script("Checks what is about to be committed.", arguments, SHIM_REFUSED, 1, "")
