"""What the person can do themselves, on a host that cannot ask them."""

import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from json import dumps

from vellum.agents.events import Foresight
from vellum.agents.project import brief
from vellum.core import settings
from vellum.core.checks.errors import VellumError
from vellum.core.shell.words import UNKNOWN
from vellum.core.storage.files import read_bytes
from vellum.core.text.decoding import decode_roughly
from vellum.core.wording import as_typed
from vellum.desks.guard import Objection

_CANNOT_ASK = "That is for the person to decide, and they cannot be asked here. Leave it to them."


def handed_over(questions: Sequence[Objection]) -> str:
    """The refusal that stands in for these questions, with a step for the person to take."""
    steps = list(dict.fromkeys(filter(None, map(_step, questions))))
    lines = [brief([str(each) for each in questions]), _CANNOT_ASK]
    if any(each.command and each.file for each in questions):
        lines.append("Any other part of the edit can be made by itself.")
    return "\n".join((*lines, brief(steps))).rstrip()


def _step(question: Objection) -> str:
    if question.command:
        where = f"in their own terminal, in {question.folder}"
        return f"If they agree, they run this {where}: `{question.command}`"
    if question.file:
        return f"If they agree, they make the change to {question.file} themselves."
    return ""


def command_line(argv: Sequence[str]) -> str:
    """A vellum command as it would be pasted. What only running it would tell is left as `…`."""
    return " ".join(("vellum", *(as_typed(word.replace(UNKNOWN, "…")) for word in argv)))


def settings_commands(target: str, foresee: Foresight) -> list[str]:
    """The `config` commands with the effect of a write. Empty unless they have all of it."""
    if os.path.realpath(target) != os.path.realpath(settings.settings_path()):
        return []
    try:
        old = read_bytes(target, target)
        new = foresee(old)
        if not isinstance(new, bytes):
            return []
        then, now = (dict(_flat(tomllib.loads(decode_roughly(data)))) for data in (old, new))
    except (VellumError, ValueError, RecursionError):
        return []
    changed = [key for key in {**then, **now} if then.get(key) != now.get(key)]
    changed = [key for key in changed if key != "schema_version"]  # vellum keeps that itself.
    if not all(map(settings.is_key, changed)):
        return []
    return [
        command_line(["config", "set", key, now[key]] if key in now else ["config", "unset", key])
        for key in changed
    ]


def _flat(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each setting by its dotted key, with its value as `config set` takes it."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        else:
            typed = dumps(value, ensure_ascii=False) if isinstance(value, list) else str(value)
            yield f"{prefix}{name}", typed
