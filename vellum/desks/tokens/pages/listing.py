"""Lists of tokens in many themes. What several themes share is written once.

An element with the class `v` varies by theme. It shows in the themes whose numbers it has as
classes, such as `t0 t3`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from vellum.desks.tokens.pages.samples import text

_MOST_IN_A_GROUP = 60
_FEWEST_IN_A_GROUP = 4
_IN_A_STRIP = 8


@dataclass
class Entry:
    """A token or a pair in a list, with each look that it has in some theme."""

    name: str
    heading: str
    """HTML that is the same in every theme."""
    looks: dict[str, list[int]] = field(default_factory=dict)
    """The numbers of the themes, by the HTML that they show."""
    colors: dict[int, str] = field(default_factory=dict)

    def add(self, theme: int, look: str) -> None:
        self.looks.setdefault(look, []).append(theme)


def only_in(themes: Sequence[int], count: int) -> str:
    """The attribute of an element that shows in these themes, out of `count`."""
    if len(themes) == count:
        return ""
    return f' class="v {" ".join(f"t{number}" for number in themes)}"'


def items(entries: Sequence[Entry], count: int, layout: str) -> str:
    """The entries as a list, laid out as `cards` or as `rows`."""
    lines = (_item(entry, count) for entry in entries)
    return f'<ul class="{layout}">{"".join(lines)}</ul>'


def _item(entry: Entry, count: int) -> str:
    present = sorted(number for themes in entry.looks.values() for number in themes)
    looks = "".join(
        f"<p{only_in(themes, len(present))}>{look}</p>" for look, themes in entry.looks.items()
    )
    return f"<li{only_in(present, count)}>{entry.heading}{looks}</li>\n"


def grouped(entries: Sequence[Entry], depth: int = 0) -> Iterator[list[Entry]]:
    """Parts a list by the steps of its names, until each part can be taken in at a look."""
    if len(entries) <= _MOST_IN_A_GROUP:
        yield list(entries)
        return
    parts: dict[str, list[Entry]] = {}
    for entry in entries:
        groups = entry.name.split(".")[:-1]
        parts.setdefault(groups[depth] if depth < len(groups) else "", []).append(entry)
    rest = parts.pop("", [])
    for part in parts.values():
        if len(part) < _FEWEST_IN_A_GROUP:
            rest += part
        else:
            yield from grouped(part, depth + 1)
    for start in range(0, len(rest), _MOST_IN_A_GROUP):
        yield rest[start : start + _MOST_IN_A_GROUP]


def _title(entries: Sequence[Entry]) -> str:
    """What the names have in common or, if they lie in several groups, the first and the last."""
    paths = [entry.name.split(".") for entry in entries]
    shared = []
    for steps in zip(*paths, strict=False):
        if len(set(steps)) > 1:
            break
        shared.append(steps[0])
    return ".".join(shared) or f"{entries[0].name} … {entries[-1].name}"


def folded(title: str, number: int, body: str, *, is_open: bool, beside: str = "") -> str:
    """A group that folds. `title`, `body` and `beside` are HTML."""
    summary = (
        f'<summary><span>{title}</span>{beside}<small class="count">{number}</small></summary>'
    )
    return f'<details class="group"{" open" if is_open else ""}>{summary}{body}</details>'


def groups(entries: Sequence[Entry], count: int, layout: str, *, is_open: bool) -> Iterator[str]:
    """The entries in groups that fold, each with a strip of its colours."""
    parts = list(grouped(entries))
    titles = [_title(part) for part in parts]
    for part, title in zip(parts, titles, strict=True):
        is_a_remainder = any(other.startswith(f"{title}.") for other in titles)
        if len(parts) == 1:
            title = "All of them"
        elif is_a_remainder or titles.count(title) > 1:
            title = f"{part[0].name} … {part[-1].name}"
        body = items(part, count, layout)
        strip = _strips([entry.colors for entry in part], count)
        yield folded(text(title), len(part), body, is_open=is_open, beside=strip)


def _strips(colors: Sequence[Mapping[int, str]], count: int) -> str:
    strips = Entry("", "")
    for theme in range(count):
        own = list(dict.fromkeys(each[theme] for each in colors if theme in each))
        if spread := own[:: -(-len(own) // _IN_A_STRIP) or 1]:
            share = 100 / len(spread)
            stops = (f"{color} 0 {share * at:.0f}%" for at, color in enumerate(spread, 1))
            strips.add(theme, ",".join(stops))
    each = (
        f'<span{only_in(themes, count)} style="--stops:{text(stops)}"></span>'
        for stops, themes in strips.looks.items()
    )
    return f'<span class="strip">{"".join(each)}</span>' if strips.looks else ""
