"""Runs a command on the right one of several designs, and says which that was."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from vellum.commands.command import Call
from vellum.commands.result import Line, Result, failure_result
from vellum.core.checks.errors import RefusedError, VellumError
from vellum.core.question import FormQuestion
from vellum.core.storage.files import Files
from vellum.core.wording import listed
from vellum.desks.registry import find_project
from vellum.desks.tokens import layout

if TYPE_CHECKING:
    from vellum.desks.tokens.runs.design import Design

Way = Literal[
    "newest", "changed", "to_review", "to_show", "to_approve", "to_hand_off", "to_decline", "to_end"
]
"""A function of `runs.choosing`. That is loaded late, so that `check FILE` starts quickly."""


def on_design(call: Call, way: Way, body: Callable[[Call], Result]) -> Result:
    """Runs a command's body on the design that is meant.

    With several designs, the result names that one, and each other one that needs work.
    """
    design = choose(call, way)
    if design is None:
        return body(call)
    try:
        result = body(call)
    except RefusedError as refusal:
        result = failure_result(refusal)
    return _among_others(result, design)


def choose(call: Call, way: Way) -> "Design | None":
    """Settles `--run`, and returns its design. None if the project has fewer than two."""
    from vellum.desks.tokens.runs import choosing
    from vellum.desks.tokens.runs.design import Design
    from vellum.review.rounds.lookup import all_of, find

    root = find_project(call.folder, layout.DESK)
    designs = all_of(Design, Files(root)) if root else []
    if len(designs) < 2:
        return None
    if wanted := getattr(call.args, "run", None):
        return find(Design, designs[0].files, wanted)
    meant: Sequence[Design] = getattr(choosing, way)(designs)
    design = meant[0] if len(meant) == 1 else _ask(call, meant)
    call.args.run = design.handle
    return design


def _ask(call: Call, designs: "Sequence[Design]") -> "Design":
    by_name = {design.name: design for design in designs}
    if len(by_name) < len(designs):
        by_name = {design.key: design for design in designs}
    if call.can_ask:
        text = f"Which design: {listed(by_name, 'or')}?"
        question = FormQuestion("design", text, lambda typed: typed.strip() in ("", *by_name))
        if design := by_name.get(call.face.ask([question])["design"].strip()):
            return design
    states = (
        f"{name} (changed since its hand-off)" if design.has_change_to_ship else name
        for name, design in by_name.items()
    )
    options = listed((f"`--run {name}`" for name in by_name), "or")
    raise VellumError(f"That could mean {listed(states, 'or')}.", f"Say which, with {options}.")


def _among_others(result: Result, design: "Design") -> Result:
    from vellum.desks.tokens.runs.verifying import needs_work
    from vellum.review.rounds.lookup import all_of

    designs = all_of(type(design), Files(design.files.root))
    others = [each for each in designs if each.key != design.key and needs_work(each)]
    view = list(result.view)
    if not (view and isinstance(view[0], Line) and view[0].text.startswith(design.name)):
        view.insert(0, Line(f"Design: {design.name}", "title"))
    view += (Line(f"The design {each.name} needs work. {each.next_step}", "bad") for each in others)
    waiting = [
        {"name": each.name, "design": each.target, "next": each.next_step} for each in others
    ]
    data = {"design": design.target, **result.data, "other_designs": waiting}
    return result._replace(view=view, data=data)
