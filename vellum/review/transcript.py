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
from vellum.core.patterns import regex
from vellum.core.text.encodings import detect_encoding

_LONGEST_LINE = 8 * limits.MEGABYTE
_LINES_KEPT = 400
_KEPT_LINE_LENGTH = 4000
_SPEAKER = regex(
    r"""
    \W{0,6}
    ( user | human | system | prompt | assistant | model | reply | response | [\w-]*reader )
    (?: [*_\]]* : [*_]*    # **User:** Read this chapter.
      | \W* $              # ## Assistant
    )
    \s*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ASKERS = ("user", "human", "system", "prompt")


class Statement(NamedTuple):
    """A verdict that a reader stated."""

    verdict: str
    reply: str
    """What the reader said around it: enough to find the same verdict in again."""


def last_statement_in_file(path: Path, verdicts: Sequence[str]) -> Statement | None:
    """Finds the reader's last verdict in a transcript file, reading a line at a time."""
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
    """Finds the reader's last verdict in plain text. `verdicts` are the choices, best first."""
    finder = _VerdictFinder(verdicts)
    recent: deque[str] = deque(maxlen=_LINES_KEPT)
    latest: str | None = None
    context: list[str] = []
    consecutive: set[str] = set()
    room = 0
    for line in _readers_lines(lines):
        verdict, kept = finder.stated(line)
        recent.append(kept)
        consecutive = consecutive | {verdict} if verdict else set()
        if len(consecutive) == len(verdicts):  # Every choice, line after line, is a prompt's list.
            latest = None
            consecutive = set()
        elif verdict:
            latest = verdict
            context = list(recent)
            room = _LINES_KEPT
        elif latest and room:
            context.append(kept)
            room -= 1
    return Statement(latest, "\n".join(context).strip()) if latest else None


def _readers_lines(lines: Iterable[str]) -> Iterator[str]:
    """The lines of a plain transcript, less any turns that are marked as the asker's."""
    asking = False
    for line in lines:
        if speaker := _SPEAKER.match(line):
            asking = speaker[1].lower() in _ASKERS
            line = line[speaker.end() :]
        if not asking:
            yield line.rstrip()


class _VerdictFinder:
    """Tells a line that states one of these verdicts from one that only mentions it."""

    def __init__(self, verdicts: Sequence[str]) -> None:
        word = "|".join(map(re.escape, verdicts))
        worst = re.escape(verdicts[-1])
        self._alone = re.compile(
            rf"[#*_`\s]{{0,8}} ({word}) [*_`.!\s]*    # **LOST**, on a line of its own", re.VERBOSE
        )
        self._stated = re.compile(
            rf"""
            (?: ^ [^\w<]{{0,12}}                       # **Verdict: LOST**
              | [.!?,;{{—] \s{{0,3}} [*_"]{{0,2}}      # It drags. Verdict: LOST
              | \b (?: my | our | final | overall | revised | reader'?s? ) \s   # my verdict is LOST
                # A verdict that shuts the gate counts wherever it stands in a sentence.
              | \b (?= verdict \W{{1,12}} (?: is \W{{1,4}} )? {worst} )
            )
            verdict (?: \s (?: is | to | was ) \b )? (?: \s (?: now | still ) \b )?
            [\s*_"'`:=—–-]{{1,12}}
            ({word}) (?! [a-z] )
            (?! [\s*_"'`,|/#(]{{0,24}}
                (?: (?: or \b [\s*_"'`]* )? (?:{word}) \b    # not "verdict: ENGAGED or LOST"
                  | (?: if | when | means | unless ) \b      # not "verdict: LOST if it drags"
                )
            )
            """,
            re.IGNORECASE | re.VERBOSE,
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
        text = _text_of(block)
        if isinstance(text, str):
            yield text.encode(errors="replace").decode()


def _text_of(block: object) -> object:
    """What one block of a message says, which is a string only if it is the model's words."""
    if not isinstance(block, dict):
        return block
    if block.get("name") == "SubagentHandback":
        given = block.get("input")
        return given.get("message") if isinstance(given, dict) else None
    if block.get("type") in ("text", "output_text"):
        return block.get("text")
    return None
