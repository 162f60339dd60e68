"""A contract: the problem, how to tell that it is solved, and who decides what."""

from typing import NamedTuple

from vellum.core.formats.field_reader import FieldReader, Said
from vellum.desks.team.source import TeamFile

VERSION = 1
DIRECT = "direct-execution"
MACHINERY = "machinery"
DECISION_LISTS = ("lead_decides", "user_decides")


class Condition(NamedTuple):
    """One entry of `done_when`: what will be true, and the check that shows it."""

    node: FieldReader
    signal: Said
    check: Said


class Goal(NamedTuple):
    """What a team works toward, as its agents are told it."""

    statement: str = ""
    done_when: tuple[str, ...] = ()
    lead_decides: tuple[str, ...] = ()
    user_decides: tuple[str, ...] = ()


class Contract:
    """A contract's fields, as far as they can be read. `source.faults` has the rest."""

    def __init__(self, source: TeamFile) -> None:
        self.source = source
        self.top = top = source.top
        version = top["contract"].needed().count()
        if version not in (None, VERSION):
            fix = "Upgrade vellum." if version and version > VERSION else "Write `contract: 1`."
            top["contract"].complain(f"is {version}, and this vellum reads {VERSION}.", fix)
        problem = top["problem"].needed().block()
        self.statement = problem["statement"].needed().text()
        self.context = problem["context"].text()
        self.conditions = tuple(
            Condition(item, item["signal"].text(), item["check"].text())
            for item in top["done_when"].items()
        )
        self.open_items = top["open_items"].items()
        self.lead_decides = top["lead_decides"].texts()
        self.user_decides = top["user_decides"].texts()
        self.route = top["route"].word() or Said(DIRECT, top["route"].at)

    @property
    def goal(self) -> Goal:
        conditions = tuple(f"{each.signal} [check: {each.check}]" for each in self.conditions)
        return Goal(self.statement, conditions, self.lead_decides, self.user_decides)


def is_contract(source: TeamFile) -> bool:
    """Whether a file is meant as a contract, and not as a design."""
    top = source.top
    if "project" in top:
        return False
    if "problem" in top or "done_when" in top or str(top["contract"].value).isdecimal():
        return True
    return "contract" in source.file.rpartition("/")[2].lower()
