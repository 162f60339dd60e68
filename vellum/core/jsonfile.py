"""JSON, read strictly and written steadily."""

import json
import re
from typing import Any

from vellum.core import limits
from vellum.core.decoding import line_at
from vellum.core.errors import LimitError, UnreadableError
from vellum.core.files import Files

_MEND = "Mend that line in your editor; vellum leaves the file as it is."


def parse_json(source: str, file: str, first_line: int = 1) -> Any:
    """Refuses duplicate keys, NaN, and nesting past the limit."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                line = first_line - 1 + line_of_key(source, key)
                raise UnreadableError(f"“{key}” is given twice.", _MEND, file=file, line=line)
            members[key] = value
        return members

    def no_constant(name: str) -> None:
        raise ValueError(f"{name} is not a number")

    _refuse_deep(source, file, first_line)
    try:
        return json.loads(source, object_pairs_hook=unique, parse_constant=no_constant)
    except json.JSONDecodeError as error:
        problem, line = error.msg, first_line - 1 + error.lineno
    except ValueError as error:
        problem, line = str(error), first_line
    raise UnreadableError(f"It is not valid JSON ({problem}).", _MEND, file=file, line=line)


def _refuse_deep(source: str, file: str, first_line: int) -> None:
    if source.count("[") + source.count("{") <= limits.JSON_DEPTH:
        return
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[][{}]', source):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limits.JSON_DEPTH:
            line = first_line - 1 + line_at(source, token.start())
            cause = f"Its JSON nests past the limit of {limits.JSON_DEPTH} levels."
            raise LimitError(cause, "Flatten it.", file=file, line=line)


def line_of_key(source: str, key: str) -> int:
    return line_at(source, max(source.rfind(json.dumps(key, ensure_ascii=False)), 0))


def load_object(files: Files, path: str, version: int = 1) -> dict[str, Any] | None:
    """A file that holds one JSON object, in a format no newer than `version`."""
    text = files.text(path)
    if text is None:
        return None
    members = parse_json(text.content, path)
    if not isinstance(members, dict):
        raise UnreadableError("It should hold one JSON object, in { }.", _MEND, file=path)
    refuse_newer(members.get("schema_version", version), version, path)
    return members


def refuse_newer(found: object, known: int, file: str) -> None:
    if not str(found).isdecimal() or int(str(found)) > known:
        cause = f"It is in format version {found}; this vellum reads up to {known}."
        raise UnreadableError(cause, "Upgrade vellum.", file=file)


def to_json_bytes(value: object) -> bytes:
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")
