"""What the judges are asked of tokens that exist already, which may have no spec or prospects."""

from collections.abc import Mapping

from vellum.desks.tokens.runs.roles import ROLES, judge
from vellum.review.rounds.prompts import block
from vellum.review.rounds.roles import Role

_FIDELITY, _HARMONY, _RIGOR = "fidelity-critic", "harmony-critic", "rigor-critic"
_THESE_CHECKS = "Answer the checks below, in place of any others with the same ids."
_NO_SPEC = (
    "These tokens are in use already, and have no spec and no list of references. "
    f"Hold neither against them. {_THESE_CHECKS}"
)
_NO_PROSPECTS = (
    "You assay tokens that exist already: are they fit for what the request and its sources say "
    "that they are for? The person has waived the prospects, so there is no brief and there are no "
    "reports. Hold that against nothing, and do not ask where a value came from."
)
_WITHOUT_PROSPECTS = (
    "Do the colours suit what the request and its sources describe?",
    "Do the typefaces, sizes and weights? (N/A if there are none.)",
    "Do the spacing, the radii and the motion? (N/A if there are none.)",
    "Is everything that the request asks for, such as a theme or a state, among the tokens?",
    "Do the tokens keep clear of all that the request rules out? (N/A if it rules out nothing.)",
    "Does each token's value agree with its name, and with its description if it has one?",
)
_WITHOUT_SPEC = {
    _FIDELITY: (
        "You assay tokens: do they agree with what was found for this request? Compare them with "
        "the prospectors' reports and the request.",
        {
            "F1": "Do the colours agree with the prospected references or the request?",
            "F4": "Is everything that the request asks for, such as a theme, among the tokens?",
            "F6": _WITHOUT_PROSPECTS[5],
        },
    ),
    _HARMONY: (
        "You judge tokens as an art director would. Picture a page built from them alone.",
        {
            "H2": "Do the typefaces speak in one voice? (N/A if there are none.)",
            "H5": "Could a button, a field and a card be built from them, and look related?",
            "H6": "Do the themes read as one family? (N/A if there is only one.)",
        },
    ),
    _RIGOR: (
        "You judge tokens as the engineer who must build with them. Take no number on trust.",
        {
            "R2": "Do the lowest contrast ratios hold when you work them out? Show the figures.",
            "R3": "Are the scales complete enough for what the request describes?",
            "R4": "Do aliases lead from purposes to base values, with no copy where one is due?",
            "R5": "Does the config measure text on the backgrounds that it really sits on?",
            "R6": "Does each theme change all that it should? (N/A if there is only one.)",
        },
    ),
}


def roles_for(*, has_spec: bool, waiver: str | None) -> Mapping[str, Role]:
    """The roles, each judge with checks that can be answered from what it is given.

    `waiver` is the person's reason for doing without the prospects, if they have given one.
    """
    roles = dict(ROLES)
    if not has_spec:
        for name, (task, checks) in _WITHOUT_SPEC.items():
            questions = {**ROLES[name].checks, **checks}.values()
            roles[name] = _asked(name, f"{task} {_NO_SPEC}", *questions)
    if waiver is not None:
        task = f"{_NO_PROSPECTS} {_THESE_CHECKS if has_spec else _NO_SPEC}"
        roles[_FIDELITY] = _asked(_FIDELITY, task, *_WITHOUT_PROSPECTS)
    return told_of_waiver(roles, waiver)


def told_of_waiver(roles: Mapping[str, Role], waiver: str | None) -> Mapping[str, Role]:
    """The same roles, with each judge told that the prospects were waived, and why."""
    if waiver is None:
        return roles
    reason = block("the person's reason for waiving the prospects", waiver)
    told = f"The prospects were waived, so there is no brief.\n\n{reason}"
    return {
        name: role._replace(instructions=f"{role.instructions}\n\n{told}") if role.checks else role
        for name, role in roles.items()
    }


def _asked(name: str, task: str, *questions: str) -> Role:
    usual = ROLES[name]
    return judge(name.removesuffix("-critic"), usual.stage, usual.purpose, task, *questions)
