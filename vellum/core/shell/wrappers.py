"""Programs that run another command."""

import os
import re
from fnmatch import fnmatch

from vellum.core.shell.words import UNKNOWN, files_under, paths

# Each with the options that take a value, and how many operands come before the command.
_WRAPPERS: dict[str, tuple[tuple[str, ...], int]] = {
    **dict.fromkeys(("command", "builtin", "exec", "nohup", "time", "stdbuf", "busybox"), ((), 0)),
    "env": (("-u",), 0),
    "sudo": (("-u", "-g"), 0),
    "nice": (("-n",), 0),
    "timeout": (("-s", "-k"), 1),
    "xargs": (("-n", "-I", "-P", "-d", "-L"), 0),
    "uvx": (("--from", "--with", "--python"), 0),
    **dict.fromkeys(("uv", "pipx", "poetry", "pdm"), (("--with", "--project", "--spec"), 1)),
}


def program_name(word: str) -> str:
    """A program's name in lower case, without its folder or `.exe`."""
    return os.path.basename(word).lower().removesuffix(".exe")


def wrapped(name: str, words: list[str]) -> list[str] | None:
    """The command that this one runs, if it is only a wrapper."""
    if re.fullmatch(r"python[\d.]*|py", name):
        # As in `python -m vellum` or `python -Pmvellum`.
        module = re.search(r"(?:^| )-[A-Za-z]*m ?vellum(?: |$)", " ".join(words))
        start = next((i for i, word in enumerate(words) if word.endswith("vellum")), 0)
        return ["vellum", *words[start + 1 :]] if module else None
    if name not in _WRAPPERS or (name == "command" and words[:1] in (["-v"], ["-V"])):
        return None
    valued, operands = _WRAPPERS[name]
    index = 0
    while index < len(words) and (words[index].startswith("-") or operands):
        if not words[index].startswith("-"):
            operands -= 1
        index += 2 if words[index] in valued else 1
    if name == "xargs":  # It adds arguments from its input.
        return [*words[index:], UNKNOWN]
    return words[index:]


def found_commands(words: list[str], cwd: str) -> list[list[str]]:
    """The commands that `find` runs with `-exec` or `-delete`.

    The file in them is `UNKNOWN` if it is picked by more than its name.
    """
    end = next((i for i, word in enumerate(words) if word in ("-exec", "-delete")), None)
    if end is None:
        return []
    first = next(i for i, word in enumerate(words) if word.startswith("-"))
    tests = dict(zip(words[first:end:2], words[first + 1 : end : 2], strict=False))
    files = [UNKNOWN]
    if tests.keys() <= {"-name", "-iname", "-type"} and tests.get("-type", "f") == "f":
        pattern = (tests.get("-name") or tests.get("-iname") or "*").lower()
        folders = (path for word in words[:first] or ["."] for path in paths(word, cwd))
        every = (file for folder in folders for file in files_under(folder))
        files = [file for file in every if fnmatch(os.path.basename(file).lower(), pattern)]
    if words[end] == "-delete":
        return [["rm", "--", *files]]
    command = words[end + 1 :]
    terminator = next((i for i, word in enumerate(command) if word in (";", "+")), len(command))
    command = command[:terminator]
    return [[word.replace("{}", file) for word in command] for file in files]
