"""Finds a reader's last stated verdict in a transcript of any size, plain text or agent JSONL."""

import io
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from vellum.core import limits
from vellum.core.text.encodings import detect_encoding

_LONGEST_LINE = 8 * limits.MEGABYTE
_LINES_KEPT = 400
_KEPT_LINE_LENGTH = 4000
_SPEAKER = re.compile(
    r"\W{0,6}(user|human|system|prompt|assistant|model|reply|response|[\w-]*reader)"
    r"(?:[*_\]]*:[*_]*|\W*$)\s*",
    re.IGNORECASE,
)
_ASKERS = ("user", "human", "system", "prompt")


class Statement(NamedTuple):
    verdict: str
    reply: str
    """What the reader said around it: enough to find the same verdict in again."""


def last_statement_in_file(path: Path, verdicts: Sequence[str]) -> Statement | None:
    with path.open("rb") as raw:
        encoding = detect_encoding(raw.read(_LONGEST_LINE))  # All of it might not fit in memory.
        raw.seek(0)
        stream = io.TextIOWrapper(raw, encoding, errors="replace")
        lines = iter(lambda: stream.readline(_LONGEST_LINE), "")
        first = next((line for line in lines if line.strip()), "")
        if not _is_event(first):
            return last_statement(chain([first], lines), verdicts)
        found = None
        for line in chain([first], lines):
            for message in _reader_messages(line):
                found = last_statement(message.split("\n"), verdicts) or found
        return found


def last_statement(lines: Iterable[str], verdicts: Sequence[str]) -> Statement | None:
    finder = _VerdictFinder(verdicts)
    recent: deque[str] = deque(maxlen=_LINES_KEPT)
    latest: tuple[str, list[str]] | None = None
    run: set[str] = set()
    room = 0
    for line in _readers_lines(lines):
        verdict, kept = finder.stated(line)
        recent.append(kept)
        run = run | {verdict} if verdict else set()
        if len(run) == len(verdicts):  # Every choice, line after line, is a prompt's list.
            latest, run = None, set()
        elif verdict:
            latest, room = (verdict, list(recent)), _LINES_KEPT
        elif latest and room:
            latest[1].append(kept)
            room -= 1
    return Statement(latest[0], "\n".join(latest[1]).strip()) if latest else None


def _readers_lines(lines: Iterable[str]) -> Iterator[str]:
    """The lines of a plain transcript, less any turns that are marked as the asker's."""
    asking = False
    for line in lines:
        if speaker := _SPEAKER.match(line):
            asking, line = speaker[1].lower() in _ASKERS, line[speaker.end() :]
        if not asking:
            yield line.rstrip()


class _VerdictFinder:
    def __init__(self, verdicts: Sequence[str]) -> None:
        word = "|".join(verdicts)
        self._alone = re.compile(rf"[#*_`\s]{{0,8}}({word})[*_`.!\s]*")
        self._stated = re.compile(
            rf"(?:^[^\w<]{{0,12}}|[.!?,;{{—]\s{{0,3}}[*_\"]{{0,2}}"
            rf"|\b(?:my|our|final|overall|revised|reader'?s?)\s"
            # A verdict that shuts the gate counts wherever it stands in a sentence.
            rf"|\b(?=verdict\W{{1,12}}(?:is\W{{1,4}})?{verdicts[-1]}))"
            rf"verdict(?:\s(?:is|to|was)\b)?(?:\s(?:now|still)\b)?[\s*_\"'`:=—–-]{{1,12}}({word})"
            rf"(?![a-z])(?![\s*_\"'`,|/#(]{{0,24}}(?:(?:or\b[\s*_\"'`]*)?(?:{word})\b"
            rf"|(?:if|when|means|unless)\b))",
            re.IGNORECASE,
        )

    def stated(self, line: str) -> tuple[str | None, str]:
        """The verdict that a line states, and the line cut to a length fit to keep."""
        if alone := self._alone.fullmatch(line):
            return alone[1], line
        found = list(self._stated.finditer(line)) if "verdict" in line.lower() else []
        if not found:
            return None, line[:_KEPT_LINE_LENGTH]
        end = found[-1].end() + _KEPT_LINE_LENGTH // 2
        return found[-1][1].upper(), line[max(0, end - _KEPT_LINE_LENGTH) : end]


def _is_event(line: str) -> bool:
    return line.lstrip().startswith("{") and bool(re.search(r'"(type|role|message)"\s*:', line))


def _reader_messages(line: str) -> Iterator[str]:
    """What the model said in one JSONL event. Prompts and tools' results are not its words."""
    try:
        event = json.loads(line) if "assistant" in line else None
    except (ValueError, RecursionError):
        return
    if not isinstance(event, dict):
        return
    inner = event.get("message") or event.get("payload") or event
    message: dict[str, Any] = inner if isinstance(inner, dict) else {"content": inner}
    if (message.get("role") or event.get("type")) != "assistant":
        return
    content = message.get("content") or message.get("text")
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict) and block.get("name") == "SubagentHandback":
            block = block["input"].get("message") if isinstance(block.get("input"), dict) else None
        elif isinstance(block, dict) and block.get("type") in ("text", "output_text"):
            block = block.get("text")
        if isinstance(block, str):
            yield block.encode(errors="replace").decode()
