"""A flowchart: what its source says, and where the layout then puts each part."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]
Stroke = Literal["solid", "dotted", "thick", "unseen"]
Tip = Literal["arrow", "circle", "cross", ""]


class ChartError(ValueError):
    """The source is not a flowchart that can be drawn. Says why."""


@dataclass(eq=False)
class Box:
    """A node, or a subgraph that holds others."""

    id: str
    label: str
    shape: str = "rectangle"
    parent: "Box | None" = None
    is_group: bool = False
    centre: Point = (0, 0)
    size: Point = (0, 0)

    @property
    def groups(self) -> list["Box"]:
        """The subgraphs that hold it, outermost first."""
        return [*self.parent.groups, self.parent] if self.parent else []


@dataclass(eq=False)
class Arrow:
    """A link from one box to another. The layout fills in `curves` and `label_centre`."""

    start: Box
    end: Box
    label: str = ""
    stroke: Stroke = "solid"
    tips: tuple[Tip, Tip] = ("", "")
    """What is drawn at its start and at its end."""
    length: int = 1
    """The least number of ranks that it spans."""
    curves: list[tuple[Point, Point, Point, Point]] = field(default_factory=list)
    label_centre: Point = (0, 0)


@dataclass
class Chart:
    """A whole flowchart. The layout fills in `size`."""

    direction: str = "TB"
    boxes: dict[str, Box] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    size: Point = (0, 0)

    @property
    def is_sideways(self) -> bool:
        return self.direction in ("LR", "RL")

    @property
    def nodes(self) -> list[Box]:
        return [box for box in self.boxes.values() if not box.is_group]

    @property
    def groups(self) -> list[Box]:
        """The subgraphs, outermost first."""
        return sorted((b for b in self.boxes.values() if b.is_group), key=lambda b: len(b.groups))

    def members(self, box: Box) -> Iterator[Box]:
        """Yields the nodes in a subgraph, at any depth; or, for a node, the node itself."""
        return (node for node in self.nodes if node is box or box in node.groups)
