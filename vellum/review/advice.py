"""Rewords advice that was written for a person, for an agent that has one way to get a review."""

import re
from collections.abc import Mapping, Sequence

from vellum.core.wording import listed

_HANDING_ON = r", and (?:pass on the prompt that it prints|give that subagent the prompt)"


def for_subagents(text: str, desk: str, stages: Mapping[str, Sequence[str]]) -> str:
    """Names `dispatch` for each `run` of a stage. `stages` has their roles, if they are fixed."""

    def dispatch(run: re.Match[str]) -> str:
        roles, rest = stages[run[1]], run[2] or ""
        if not roles:
            return f"`vellum {desk} dispatch LENS{rest}` for each lens that is due"
        if len(roles) == 1:
            return f"`vellum {desk} dispatch {roles[0]}{rest}`"
        return f"`vellum {desk} dispatch ROLE{rest}` for whichever of {listed(roles)} is due"

    text = re.sub(_both_ways(desk), r"\2", text)
    return re.sub(
        rf"`vellum {desk} run ({'|'.join(stages)})( (?:--run )?\w[\w-]*)?`", dispatch, text
    )


def for_a_command(text: str, desk: str, stages: Mapping[str, Sequence[str]]) -> str:
    """Names `run` for each `dispatch` of a role."""

    def run(dispatch: re.Match[str]) -> str:
        own = (stage for stage, roles in stages.items() if dispatch[1] in roles)
        stage = next(own, "STAGE" if len(stages) > 1 else next(iter(stages)))
        return f"`vellum {desk} run {stage}{dispatch[2]}`"

    text = re.sub(_both_ways(desk), r"\1", text)
    return re.sub(rf"`vellum {desk} dispatch ([\w-]+)([^`]*)`(?:{_HANDING_ON})?", run, text)


def for_a_reader_command(text: str) -> str:
    """The same for a book, whose two commands take the same subject."""
    text = re.sub(r"`vellum read dispatch [^`]+` for a subagent, ", "", text)
    return re.sub(
        rf"`vellum read dispatch ([^`]+)`(?:{_HANDING_ON})?", r"`vellum read run \1`", text
    )


def _both_ways(desk: str) -> str:
    run, dispatch = (rf"(`vellum {desk} {verb} [^`]+`)" for verb in ("run", "dispatch"))
    return rf"{run}, or for an agent(?: or a person)? {dispatch}"
