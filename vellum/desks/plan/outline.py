"""A plan's text, cut into its header fields and tasks. The rules say what is wrong with them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from vellum.core import limits
from vellum.core.checks.errors import UnreadableError
from vellum.core.checks.finding import Location
from vellum.core.formats.sections import MarkdownLine, typed_lines
from vellum.core.patterns import regex
from vellum.core.wording import shortened

GOAL = "Goal"
STRATEGY = "Verification Strategy"
HEADER = (GOAL, "Architecture", "Tech Stack", "Work Scope", STRATEGY)
LEVELS = ("e2e", "integration", "test-suite", "build-only")
_DEEPEST_HEADING = 6

# The start of a list item: `- `, `1. ` or `1) `.
BULLET = regex(r"\s*+ (?: [-*+] | \d+[.)] ) (?:\s|$)", re.VERBOSE)
# A code span: `pytest -q`.
CODE = regex(
    r"""
    (?<!`) (`{1,3}) (?!`)   # one to three backticks
    (?P<code> .+? )
    (?<!`) \1 (?!`)         # as many again
    """,
    re.VERBOSE,
)
STEP = regex(r"Step ([1-9][0-9]{0,5})")
# `## Goal`
_HEADING = regex(r"[ ]{0,3} (?P<hashes> \#{1,6} ) \s++ (?P<title> .* )", re.VERBOSE)
# `### Task 2: Add the flag`, exactly so.
_TASK = regex(r"### Task (?P<number>[1-9][0-9]{0,5}): ++(?P<name>\S.*)")
# What was meant as a task's heading: `## **task #2** - Add the flag`.
_NEAR_TASK = regex(
    r"""
    \s*+ \#++ [\s*_]*+                       # a heading of any level, maybe in bold
    task [\s#]*+ (?P<number> [0-9]{1,6} )
    [\W_]*+                                  # any punctuation
    (?P<name> .* )
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A label in a task, in column one: `**Goal:** The flag works.`
_TASK_FIELD = regex(r"\*\* (?P<label> [^*:]{1,60} ) :\*\* (?P<rest> .* )", re.VERBOSE)
_TASK_LABEL = regex(f"{STEP.pattern}|Goal|Dependencies|Files|Acceptance Criteria")
# A label in the header, which may be written more freely: `- **Tech Stack**: Python`.
_HEADER_FIELD = regex(
    r"""
    \s*+ (?: [-*+] \s++ )?          # maybe indented, or in a bullet
    \*\* (?P<label> [^*:]{1,60} )
    (?: :\*\* | \*\*: )             # the colon inside the bold, or after it
    (?P<rest> .* )
    """,
    re.VERBOSE,
)
# `Task 1, Task 3`
_DEPENDENCIES = regex(r"Task [1-9][0-9]{0,5}(?:, Task [1-9][0-9]{0,5})*+")
# - Create: `src/app.py`
_FILE = regex(r"- (?P<action>Create|Modify|Test|Delete): `(?P<path>[^`]+)`")
# `- [ ] It prints the version.`
_BOX = regex(r"\s*+ [-*+] [ ] \[ (?P<tick> .? ) \] (?P<text> .* )", re.VERBOSE)
# `**test-suite** (pytest)`
_LEVEL = regex(
    rf"""
    [\W_]*+                           # any bold, quotes or backticks
    (?P<level> {"|".join(LEVELS)} )
    (?![\w-])                         # as a whole word
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A sentence in place of the label: `Passing proves that the flag works.`
_PROVES = regex(r"\bproves\b [\s:*]*+ (?P<what> \S.* )", re.IGNORECASE | re.VERBOSE)
# The `---` that may stand between a task's last step and the next task.
_CLOSING_RULE = regex(r"\n[^\S\n]*+-{3,}$")
_LETTER_OR_DIGIT = regex(r"[^\W_]")


class FileAction(StrEnum):
    """What a task does to a file that it declares."""

    CREATE = "Create"
    MODIFY = "Modify"
    TEST = "Test"
    DELETE = "Delete"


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
        """Whether it has no letter or digit, other than in headings and a fence's own lines."""
        below = (line.text for line in self.below if line.fenced or not _HEADING.match(line.text))
        texts = (text for text in (self.rest, *below) if not text.lstrip().startswith("```"))
        return not any(_LETTER_OR_DIGIT.search(text) for text in texts)


class DeclaredFile(NamedTuple):
    """A well-formed bullet under a task's `**Files:**`."""

    action: FileAction
    path: str
    line: MarkdownLine


class Criterion(NamedTuple):
    """A checkbox under a task's `**Acceptance Criteria:**`."""

    tick: str
    """What is in its box, which should be a space."""
    text: str
    line: MarkdownLine


class Strategy(NamedTuple):
    """What the Verification Strategy says. Whatever it lacks is empty."""

    level: str
    commands: list[str]
    proves: str


@dataclass
class PlanTask:
    """A task's heading, and the lines up to the next task or section."""

    number: int
    name: str
    heading: MarkdownLine
    is_near_miss: bool
    """Its heading is not a task's, so it keeps its place in the count and is not read."""
    lines: list[MarkdownLine] = field(default_factory=list)

    @cached_property
    def fields(self) -> list[PlanField]:
        return _fields(self.lines, _TASK_FIELD)

    def labelled(self, label: str) -> list[PlanField]:
        """Its fields with this label. There should be one."""
        return [each for each in self.fields if each.label == label]

    @cached_property
    def dependencies(self) -> list[int] | None:
        """The numbers of the tasks that it needs, as listed. None without one well-formed line."""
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
        """Each bullet under `**Files:**`, with what it declares, or None if it is miswritten."""
        bullets = (line for line in self._under("Files") if BULLET.match(line.text))
        return [(line, _declared_file(line)) for line in bullets]

    @property
    def files(self) -> list[DeclaredFile]:
        return [declared for _, declared in self.file_bullets if declared]

    @property
    def criteria(self) -> list[Criterion]:
        """Its acceptance criteria. An indented line continues the one before it."""
        found: list[Criterion] = []
        for line in self._under("Acceptance Criteria"):
            if box := _BOX.match(line.text):
                found.append(Criterion(box["tick"], box["text"].strip(), line))
            elif found and line.text[:1].isspace() and line.text.strip():
                wrapped = f"{found[-1].text} {line.text.strip()}".strip()
                found[-1] = found[-1]._replace(text=wrapped)
        return found

    @property
    def steps(self) -> list[PlanField]:
        """Its steps. Each runs on past any label of its own, such as `**Expected:**`."""
        fields = _fields(self.lines, _TASK_FIELD, only=_TASK_LABEL)
        return [each for each in fields if STEP.fullmatch(each.label)]

    def to_json(self) -> dict[str, object]:
        """The task as `tasks.json` has it."""
        return {
            "number": self.number,
            "name": self.name,
            "line": self.heading.number,
            "goal": "\n".join(each.text for each in self.labelled(GOAL)),
            "dependencies": self.dependencies,
            "files": [{"action": file.action.lower(), "path": file.path} for file in self.files],
            "acceptance": [criterion.text for criterion in self.criteria],
            "steps": [_CLOSING_RULE.sub("", step.text).rstrip() for step in self.steps],
        }


def _declared_file(line: MarkdownLine) -> DeclaredFile | None:
    found = _FILE.fullmatch(line.text.rstrip())
    if found is None:
        return None
    return DeclaredFile(FileAction(found["action"]), found["path"], line)


def _fields(
    lines: Sequence[MarkdownLine], opening: re.Pattern[str], only: re.Pattern[str] | None = None
) -> list[PlanField]:
    """Cuts lines into fields at each that matches `opening`, if its label matches `only`."""
    fields: list[PlanField] = []
    for line in lines:
        found = None if line.fenced else opening.match(line.text)
        if found and (only is None or only.fullmatch(found["label"])):
            fields.append(PlanField(found["label"], line, found["rest"].strip(), []))
        elif fields:
            fields[-1].below.append(line)
    return fields


def within_limit(text: str, file: str) -> str:
    """Returns the text. Raises `UnreadableError` if it is too long for a plan."""
    if len(text) > limits.PLAN_CHARACTERS:
        cause = f"It is past the limit of {limits.PLAN_CHARACTERS:,} characters for a plan."
        raise UnreadableError(cause, "Split it into several plans.", file=file)
    return text


class PlanText:
    """A plan's lines, cut into its header, its tasks and its responses to the critics."""

    def __init__(self, path: str, text: str) -> None:
        """`text` has LF line ends."""
        self.path = path
        self.text = text
        self.lines, self.open_fences = typed_lines(text)
        self.tasks: list[PlanTask] = []
        self.responses: set[int] = set()
        """The numbers of the lines under `## Critic Responses`."""
        task = None
        is_response = False
        for line in self.lines:
            level, title = _heading(line)
            # A response may have a heading such as `#### Task 2`, which is no near miss.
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
        """The location of a line, or with none, of the whole plan."""
        if line is None:
            return Location(self.path)
        return Location(self.path, line.number, shortened(line.text))

    @property
    def parsed_tasks(self) -> list[PlanTask]:
        """The tasks whose headings are well formed. The bodies of the others are not checked."""
        return [task for task in self.tasks if not task.is_near_miss]

    @cached_property
    def header(self) -> dict[str, PlanField]:
        """The fields of `HEADER` that come before the first task, each a heading or a label."""
        lines = self.lines
        if self.tasks:
            lines = lines[: self.tasks[0].heading.number - 1]
        found: dict[str, PlanField] = {}
        current = None
        depth = 0  # A heading of this level, or a higher one, ends the current field.
        for line in lines:
            level, title = _heading(line)
            opened = _header_field(line, level, title)
            if opened and (opened.label not in found or found[opened.label].is_empty):
                found[opened.label] = opened
                current = opened
                depth = level or _DEEPEST_HEADING
            elif 0 < level <= depth:
                current = None
            elif current:
                current.below.append(line)
        return found

    @cached_property
    def strategy(self) -> Strategy:
        """The level, the commands and what passing proves, from the Verification Strategy."""
        section = self.header.get(STRATEGY)
        if section is None:
            return Strategy("", [], "")
        lines = [section.line._replace(text=section.rest), *section.below]
        fields = _fields(lines, _HEADER_FIELD)

        def about(word: str) -> list[PlanField]:
            return [each for each in fields if word in each.label.casefold() and not each.is_empty]

        commands = [command for each in about("command") for command in _commands(each)]
        return Strategy(_level(about("level")), commands, _proves(about("proves"), lines))


def _heading(line: MarkdownLine) -> tuple[int, str]:
    """A heading's level and title. Any other line has level 0."""
    found = None if line.fenced else _HEADING.match(line.text)
    if found is None:
        return 0, ""
    return len(found["hashes"]), found["title"].strip()


def _header_field(line: MarkdownLine, level: int, title: str) -> PlanField | None:
    """The header field that a line opens, if any. `level` and `title` are its `_heading`."""
    if level > 1:
        written = title.strip("*_ ")
        rest = title.partition(":")[2]
    elif not line.fenced and (found := _HEADER_FIELD.match(line.text)):
        written = found["label"]
        rest = found["rest"]
    else:
        return None
    for name in HEADER:
        if written.casefold().startswith(name.casefold()):
            return PlanField(name, line, rest.strip(), [])
    return None


def _task(line: MarkdownLine, *, near_misses: bool) -> PlanTask | None:
    """The task that a line opens, if any."""
    if line.fenced:
        return None
    exact = _TASK.match(line.text)
    found = exact
    if not exact and near_misses:
        found = _NEAR_TASK.match(line.text)
    if found is None:
        return None
    return PlanTask(int(found["number"]), found["name"].strip(), line, is_near_miss=not exact)


def _level(fields: Sequence[PlanField]) -> str:
    """The first of `LEVELS` that one of these fields begins with. Empty if none does."""
    for each in fields:
        if found := _LEVEL.match(each.text):
            return found["level"].lower()
    return ""


def _proves(fields: Sequence[PlanField], lines: Sequence[MarkdownLine]) -> str:
    """What passing proves: from its own field, or else from a sentence in these lines."""
    if fields:
        return fields[0].text
    for line in lines:
        found = None if line.fenced else _PROVES.search(line.text)
        if found and _LETTER_OR_DIGIT.search(found["what"]):
            return found["what"]
    return ""


def _commands(given: PlanField) -> list[str]:
    """Reads a field's commands.

    They are the code span beside its label; or else the lines in its fence; or else the code spans
    below the label; or else its first line as it stands.
    """
    if span := CODE.search(given.rest):
        return [span["code"].strip()]
    fenced = (line.text.strip() for line in given.below if line.fenced)
    script = [text for text in fenced if text and not text.startswith(("```", "~~~", "#"))]
    if script:
        return script
    spans = [span["code"].strip() for span in CODE.finditer(given.text)]
    return spans or [given.text.partition("\n")[0]]
