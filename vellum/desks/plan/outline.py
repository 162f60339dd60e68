"""A plan's text, cut into its header fields and tasks. The rules say what is wrong with them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.formats.sections import MarkdownLine, typed_lines
from vellum.core.wording import shortened

GOAL, STRATEGY = "Goal", "Verification Strategy"
HEADER = (GOAL, "Architecture", "Tech Stack", "Work Scope", STRATEGY)
LEVELS = ("e2e", "integration", "test-suite", "build-only")
CREATE, TEST = "Create", "Test"

BULLET = re.compile(r"\s*+(?:[-*+]|\d+[.)])(?:\s|$)")
CODE = re.compile(r"(?<!`)(`{1,3})(?!`)(.+?)(?<!`)\1(?!`)")
STEP = re.compile(r"Step ([1-9][0-9]{0,5})")
_HEADING = re.compile(r" {0,3}(#{1,6})\s++(.*)")
_TASK = re.compile(r"### Task ([1-9][0-9]{0,5}): ++(\S.*)")
_NEAR_TASK = re.compile(r"\s*+#++[\s*_]*+task[\s#]*+([0-9]{1,6})[\W_]*+(.*)", re.IGNORECASE)
_MARKER = re.compile(r"\*\*([^*:]{1,60}):\*\*(.*)")
_TASK_LABEL = re.compile(f"{STEP.pattern}|Goal|Dependencies|Files|Acceptance Criteria")
_LABEL = re.compile(r"\s*+(?:[-*+]\s++)?\*\*([^*:]{1,60})(?::\*\*|\*\*:)(.*)")
_DEPENDENCIES = re.compile(r"Task [1-9][0-9]{0,5}(?:, Task [1-9][0-9]{0,5})*+")
_FILE = re.compile(r"- (Create|Modify|Test): `([^`]+)`")
_BOX = re.compile(r"\s*+[-*+] \[(.?)\](.*)")
_LEVEL = re.compile(rf"[\W_]*+({'|'.join(LEVELS)})(?![\w-])", re.IGNORECASE)
_PROVES = re.compile(r"\bproves\b[\s:*]*+(\S.*)", re.IGNORECASE)


class PlanField(NamedTuple):
    """A label, and what follows it up to the next."""

    label: str
    line: MarkdownLine
    rest: str
    """What follows the label on its own line."""
    below: list[MarkdownLine]

    @property
    def text(self) -> str:
        return "\n".join((self.rest, *(line.text for line in self.below))).strip()

    @property
    def is_empty(self) -> bool:
        said = (line.text for line in self.below if line.fenced or not _HEADING.match(line.text))
        words = (text for text in (self.rest, *said) if not text.lstrip().startswith("```"))
        return not any(re.search(r"[^\W_]", text) for text in words)


class DeclaredFile(NamedTuple):
    action: str
    path: str
    line: MarkdownLine


class Criterion(NamedTuple):
    mark: str
    text: str
    line: MarkdownLine


class Strategy(NamedTuple):
    level: str
    commands: list[str]
    proves: str


@dataclass
class PlanTask:
    number: int
    name: str
    heading: MarkdownLine
    is_near_miss: bool
    """Its heading is not a task's, so it keeps its place in the count and is not read."""
    lines: list[MarkdownLine] = field(default_factory=list)

    @cached_property
    def fields(self) -> list[PlanField]:
        return _fields(self.lines, _MARKER)

    def labelled(self, label: str) -> list[PlanField]:
        return [each for each in self.fields if each.label == label]

    @cached_property
    def dependencies(self) -> list[int] | None:
        """As they are listed. None unless there is one well-formed line of them."""
        said = [each.rest for each in self.labelled("Dependencies")]
        if said == ["None"]:
            return []
        if len(said) != 1 or not _DEPENDENCIES.fullmatch(said[0]):
            return None
        return [int(number) for number in re.findall("[0-9]+", said[0])]

    def _under(self, label: str) -> Iterator[MarkdownLine]:
        return (line for each in self.labelled(label) for line in each.below if not line.fenced)

    @cached_property
    def file_bullets(self) -> list[tuple[MarkdownLine, DeclaredFile | None]]:
        bullets = (line for line in self._under("Files") if BULLET.match(line.text))
        matches = ((line, _FILE.fullmatch(line.text.rstrip())) for line in bullets)
        return [(line, DeclaredFile(m[1], m[2], line) if m else None) for line, m in matches]

    @property
    def files(self) -> list[DeclaredFile]:
        return [declared for _, declared in self.file_bullets if declared]

    @property
    def criteria(self) -> list[Criterion]:
        found: list[Criterion] = []
        for line in self._under("Acceptance Criteria"):
            if box := _BOX.match(line.text):
                found.append(Criterion(box[1], box[2].strip(), line))
            elif found and line.text[:1].isspace() and line.text.strip():
                wrapped = f"{found[-1].text} {line.text.strip()}".strip()
                found[-1] = found[-1]._replace(text=wrapped)
        return found

    @property
    def steps(self) -> list[PlanField]:
        """A step runs on past any label of its own, such as `**Expected:**`."""
        return [f for f in _fields(self.lines, _MARKER, _TASK_LABEL) if STEP.fullmatch(f.label)]

    def to_json(self) -> dict[str, object]:
        return {
            "number": self.number,
            "name": self.name,
            "line": self.heading.number,
            "goal": "\n".join(each.text for each in self.labelled(GOAL)),
            "dependencies": self.dependencies,
            "files": [{"action": f.action.lower(), "path": f.path} for f in self.files],
            "acceptance": [criterion.text for criterion in self.criteria],
            "steps": [re.sub(r"\n[^\S\n]*+-{3,}$", "", step.text).rstrip() for step in self.steps],
        }


def _fields(
    lines: Sequence[MarkdownLine], label: re.Pattern[str], only: re.Pattern[str] | None = None
) -> list[PlanField]:
    found: list[PlanField] = []
    for line in lines:
        marker = None if line.fenced else label.match(line.text)
        if marker and (only is None or only.fullmatch(marker[1])):
            found.append(PlanField(marker[1], line, marker[2].strip(), []))
        elif found:
            found[-1].below.append(line)
    return found


def within_limit(text: str, file: str) -> str:
    if len(text) > limits.PLAN_CHARACTERS:
        cause = f"It is past the limit of {limits.PLAN_CHARACTERS:,} characters for a plan."
        raise UnreadableError(cause, "Split it into several plans.", file=file)
    return text


class PlanText:
    def __init__(self, path: str, text: str) -> None:
        """`text` has LF line ends."""
        self.path = path
        self.text = text
        self.lines, self.open_fences = typed_lines(text)
        self.tasks: list[PlanTask] = []
        self.responses: set[int] = set()
        """The numbers of the lines under `## Critic Responses`."""
        task, is_response = None, False
        for line in self.lines:
            level, title = _heading(line)
            opened = _task(line, near_misses=not is_response or level == 2)
            if opened:
                self.tasks.append(opened)
            if opened or level in (1, 2):
                task = opened
                is_response = not opened and title.casefold().startswith("critic responses")
            elif task:
                task.lines.append(line)
            if is_response:
                self.responses.add(line.number)

    def at(self, line: MarkdownLine | None = None) -> Location:
        return (
            Location(self.path, line.number, shortened(line.text)) if line else Location(self.path)
        )

    @property
    def read_tasks(self) -> list[PlanTask]:
        return [task for task in self.tasks if not task.is_near_miss]

    @cached_property
    def header(self) -> dict[str, PlanField]:
        found: dict[str, PlanField] = {}
        current, depth = None, 0
        for line in self.lines[: self.tasks[0].heading.number - 1 if self.tasks else None]:
            level, title = _heading(line)
            label = None if line.fenced else _LABEL.match(line.text)
            named = title.strip("*_ ") if level > 1 else label[1] if label else ""
            name = next((n for n in HEADER if named.casefold().startswith(n.casefold())), None)
            if name and (name not in found or found[name].is_empty):
                rest = label[2] if label else title.partition(":")[2]
                current = found[name] = PlanField(name, line, rest.strip(), [])
                depth = level or 6
            elif 0 < level <= depth:
                current = None
            elif current:
                current.below.append(line)
        return found

    @cached_property
    def strategy(self) -> Strategy:
        section = self.header.get(STRATEGY)
        lines = [section.line._replace(text=section.rest), *section.below] if section else []
        fields = _fields(lines, _LABEL)

        def about(word: str) -> list[PlanField]:
            return [each for each in fields if word in each.label.casefold() and not each.is_empty]

        levels = (_LEVEL.match(each.text) for each in about("level"))
        sentences = (_PROVES.search(line.text) for line in lines if not line.fenced)
        proofs = [each.text for each in about("proves")] or [s[1] for s in sentences if s]
        return Strategy(
            next((level[1].lower() for level in levels if level), ""),
            [command for each in about("command") for command in _commands(each)],
            next((proof for proof in proofs if re.search(r"[^\W_]", proof)), ""),
        )


def _heading(line: MarkdownLine) -> tuple[int, str]:
    found = None if line.fenced else _HEADING.match(line.text)
    return (len(found[1]), found[2].strip()) if found else (0, "")


def _task(line: MarkdownLine, *, near_misses: bool) -> PlanTask | None:
    if line.fenced:
        return None
    exact = _TASK.match(line.text)
    found = exact or (_NEAR_TASK.match(line.text) if near_misses else None)
    return PlanTask(int(found[1]), found[2].strip(), line, not exact) if found else None


def _commands(given: PlanField) -> list[str]:
    """Its first code span, or the lines of its fence, or else its words as they stand."""
    if span := CODE.search(given.rest):
        return [span[2].strip()]
    fenced = (line.text.strip() for line in given.below if line.fenced)
    if script := [text for text in fenced if text and not text.startswith(("```", "~~~", "#"))]:
        return script
    spans = [span[2].strip() for span in CODE.finditer(given.text)]
    return spans or [given.text.partition("\n")[0]]
