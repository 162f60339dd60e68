"""Reads Mermaid's flowchart syntax. Its styling lines are skipped: the canvas has its own style."""

import html
import re
from itertools import product

from vellum.core import limits
from vellum.core.patterns import regex
from vellum.core.wording import shortened
from vellum.desks.board.flowchart.chart import Arrow, Box, Chart, ChartError, Stroke, Tip

_PREAMBLE = regex(
    r"""
      \A \s* ---\n .*? \n--- [ \t]* \n   # Frontmatter.
    | %%\{ (?:(?!%%\{).)*? \}%%          # %%{init: …}%%
    """,
    re.DOTALL | re.VERBOSE,
)
_HEADER = regex(
    r"""
    (?:flowchart(?:-elk)?|graph)\b [ \t]*   # flowchart LR
    (TB|TD|BT|LR|RL)? (?=[\s;]|\Z)
    """,
    re.VERBOSE,
)
_BETWEEN = regex(r"(?:[\s;]|%%[^\n]*)*")
_END_OF_STATEMENT = regex(r"[ \t]*(?:[;\n]|%%|\Z)")
_SKIPPED = regex(
    r"""
      accDescr \s* \{[^}]*\}               # accDescr { several lines }
    | acc(?:Title|Descr) \s* : [^\n]*      # accTitle: The flow
    | (?:click|style|classDef|class|linkStyle|direction)
      [ \t]+ \w (?:"[^"\n]*"|[^;\n])*      # classDef warm fill:red
    """,
    re.VERBOSE,
)
_SUBGRAPH = regex(
    r"""
    subgraph [ \t]+
    (?: ([\w-]+) [ \t]* \[("[^"]*"|[^]\n]*)\]   # subgraph id [Its title]
      | ([^;\n]+)                               # subgraph Its title
    )
    """,
    re.VERBOSE,
)
_END = regex(r"end(?=[\s;]|\Z)")
_ID = regex(r"\s*(\w+(?:[-.]\w+)*)")
_CLASS = regex(r":::\w+(?:-\w+)*")
_AND = regex(r"[ \t]*&")
_SHAPES = [
    (re.compile(rf'[ \t]*{re.escape(a)}(\s*"[^"]*"\s*|[^][(){{}}"]*?){re.escape(b)}'), shape)
    for a, b, shape in (
        ("(((", ")))", "circle"),
        ("((", "))", "circle"),
        ("([", "])", "stadium"),
        ("[[", "]]", "subroutine"),
        ("[(", ")]", "cylinder"),
        ("{{", "}}", "hexagon"),
        ("[/", "/]", "lean-right"),
        ("[\\", "\\]", "lean-left"),
        ("[/", "\\]", "trapezoid"),
        ("[\\", "/]", "funnel"),
        ("[", "]", "rectangle"),
        ("(", ")", "rounded"),
        ("{", "}", "diamond"),
        (">", "]", "flag"),
    )
]
_PROPERTIES = regex(r'@\{((?:"[^"]*"|[^}"])*)\}')
_PROPERTY = regex(r'\b(\w++)\s*:\s*("[^"]*"|[^,\n]*)')
_NAMED_SHAPES = {
    **{shape: shape for _, shape in _SHAPES},
    **dict.fromkeys(("diam", "decision", "question"), "diamond"),
    **dict.fromkeys(("cyl", "db", "database"), "cylinder"),
    **dict.fromkeys(("pill", "terminal"), "stadium"),
    "circ": "circle",
    "hex": "hexagon",
    "lean-r": "lean-right",
    "lean-l": "lean-left",
}
# A link is an optional tail, then a line that may end in a head: `-->`, `o--x`, `-.->`, `~~~`.
# Its label follows the line, as in `-->|so|`, or stands within it, as in `-- so -->`.
_HEAD = r"(?:>|[ox](?!\w)|(?<=--|==)[ox])"
_LINE = rf"-{{2,}}+{_HEAD}|-{{3,}}|={{2,}}+{_HEAD}|={{3,}}|-\.+-{_HEAD}?|~{{3,}}"
_BARE_LINK = regex(rf'\s*([<ox]?)({_LINE})(?:[ \t]*\|("[^"]*"|[^|]*)\|)?')
_WORDED_LINK = regex(
    rf'\s*([<ox]?)(?:--|==|-\.)([ \t]*"[^"]*"[ \t]*|[^\n]{{1,500}}?)({_LINE}|\.++-{_HEAD}?)'
)
_TIPS: dict[str, Tip] = {">": "arrow", "<": "arrow", "o": "circle", "x": "cross"}


def is_flowchart(source: str) -> bool:
    """Whether Mermaid source declares a flowchart, and not another kind of diagram."""
    text = _PREAMBLE.sub("", source[: limits.CHART_CHARACTERS])
    gap = _BETWEEN.match(text)
    return bool(_HEADER.match(text, gap.end() if gap else 0))


def read_chart(source: str) -> Chart:
    """Parses a flowchart. Raises `ChartError` if it is not understood or is past a limit."""
    if len(source) > limits.CHART_CHARACTERS:
        raise ChartError(f"it is past the limit of {limits.CHART_CHARACTERS:,} characters")
    return _ChartReader(_PREAMBLE.sub("", source)).chart()


def _label(typed: str) -> str:
    """Returns a label as plain text, without its quotes, markup and entities."""
    text = typed.strip().removeprefix('"').removesuffix('"')
    if text.startswith("`"):
        text = re.sub(r"\*+", "", text.strip("`"))
    text = re.sub(r"<br\s*/?>|\\n", "\n", text, flags=re.IGNORECASE)
    text = re.sub(r"</?(?:b|i|u|em|strong|small|code)>|\bfa:fa-[\w-]+", "", text)
    text = re.sub(r"(?<!&)#(\w+);", _html_entity, text)
    return "\n".join(" ".join(line.split()) for line in html.unescape(text).strip().split("\n"))


def _html_entity(found: re.Match[str]) -> str:
    """Spells Mermaid's `#35;` or `#quot;` as HTML does."""
    name = found[1]
    return f"&#{name};" if name.isdecimal() else f"&{name};"


def _stroke(line: str) -> Stroke:
    if line.startswith("="):
        return "thick"
    if line.startswith("~"):
        return "unseen"
    return "dotted" if "." in line else "solid"


class _ChartReader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._chart = Chart()
        self._open: list[Box] = []

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Matches a pattern at the current place, and moves past it."""
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _stuck(self) -> ChartError:
        """Returns the error for a line that is not understood."""
        start = self._text.rfind("\n", 0, self._at) + 1
        line = self._text[start:].partition("\n")[0]
        return ChartError(f"“{shortened(line, 60)}” is not understood")

    def chart(self) -> Chart:
        self._take(_BETWEEN)
        if not (header := self._take(_HEADER)):
            raise self._stuck()
        self._chart.direction = header[1] or "TB"
        while self._take(_BETWEEN) and self._at < len(self._text):
            self._statement()
        if self._open:
            raise ChartError(f"the subgraph “{self._open[-1].label}” has no `end`")
        for group in reversed(self._chart.groups):
            group.is_group = any(box.parent is group for box in self._chart.boxes.values())
        if not self._chart.boxes:
            raise ChartError("it is empty")
        return self._chart

    def _statement(self) -> None:
        if found := self._take(_SUBGRAPH):
            group = self._box(found[1] or _label(found[3]))
            group.label = _label(found[2] or found[3] or "")
            group.is_group = True
            self._open.append(group)
            if len(self._open) > limits.CHART_DEPTH:
                raise ChartError(f"its subgraphs nest past the limit of {limits.CHART_DEPTH}")
        elif self._open and self._take(_END):
            self._open.pop()
        elif not self._take(_SKIPPED):
            self._chain()
        if not self._take(_END_OF_STATEMENT):
            raise self._stuck()
        if self._text.endswith("%%", 0, self._at):
            self._at -= 2  # The comment that ended the statement has yet to be skipped.

    def _chain(self) -> None:
        """Reads nodes joined by links, such as `a & b --> c --> d`."""
        starts = self._nodes()
        while link := self._link():
            tail, line, label = link
            stroke = _stroke(line)
            tips = _TIPS.get(tail, ""), _TIPS.get(line[-1], "")
            length = min(line.count(".") or len(line) - 2, 4)
            ends = self._nodes()
            for start, end in product(starts, ends):
                self._chart.arrows.append(Arrow(start, end, _label(label), stroke, tips, length))
                if len(self._chart.arrows) > limits.CHART_ARROWS:
                    raise ChartError(f"it is past the limit of {limits.CHART_ARROWS} arrows")
            starts = ends

    def _link(self) -> tuple[str, str, str] | None:
        """Reads a link, if one comes next, and returns its tail, its line and its label."""
        if found := self._take(_BARE_LINK):
            return found[1], found[2], found[3] or ""
        found = self._take(_WORDED_LINK)
        return (found[1], found[3], found[2]) if found else None

    def _nodes(self) -> list[Box]:
        nodes = [self._node()]
        while self._take(_AND):
            nodes.append(self._node())
        return nodes

    def _node(self) -> Box:
        if not (name := self._take(_ID)):
            raise self._stuck()
        box = self._box(name[1])
        if found := self._take(_PROPERTIES):
            given = dict(_PROPERTY.findall(found[1]))
            box.label = _label(given.get("label", box.label))
            box.shape = _NAMED_SHAPES.get(given.get("shape", "").strip(), box.shape)
        for pattern, shape in _SHAPES:
            if found := self._take(pattern):
                box.label, box.shape = _label(found[1]), shape
                break
        self._take(_CLASS)
        return box

    def _box(self, name: str) -> Box:
        """Returns the box of this name, making it if need be.

        It belongs to the first subgraph that mentions it, or to one inside that.
        """
        box = self._chart.boxes.setdefault(name, Box(name, name))
        if len(self._chart.boxes) > limits.CHART_NODES:
            raise ChartError(f"it is past the limit of {limits.CHART_NODES} nodes")
        if self._open and box.parent in (None, *self._open):
            holder = self._open[-1]
            if box is not holder and box not in holder.groups:
                box.parent = holder
        return box
