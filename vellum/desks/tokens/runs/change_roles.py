"""The three judges as they are asked about a change.

Each keeps its name and the ids of its checks, so receipts and open findings go on as they were.
`bearing` says, by those ids, when a person is spared a question.
"""

from collections.abc import Mapping

from vellum.desks.tokens.runs.roles import ROLES, judge
from vellum.review.rounds.roles import Role

# A subagent is installed with the questions for a whole design.
_TASK = """\
This design was reviewed, approved and handed off, and has since been changed. You judge the change
alone, {how}.

What did not change is not in question, and no edit is left out of the difference. Answer these
checks, with N/A where the change does not bear on one. They take the place of any that you know
under the same ids."""
_HOW = {
    "fidelity-critic": "for whether it is true to what the design is for",
    "harmony-critic": "as an art director would",
    "rigor-critic": "as the engineer who must build with it",
}


def _asked(questions: Mapping[str, tuple[str, ...]]) -> dict[str, Role]:
    """All the roles, with these questions for the judges."""
    roles = dict(ROLES)
    for name, asked in questions.items():
        usual = ROLES[name]
        task = _TASK.format(how=_HOW[name])
        roles[name] = judge(name.removesuffix("-critic"), usual.stage, usual.purpose, task, *asked)
    return roles


CHANGE_ROLES = _asked(
    {
        "fidelity-critic": (
            "Is the design, with this change, still what the request asks for?",
            "Does each new or changed value keep to the design's direction and character?",
            "Does each changed token still mean what its name and description say?",
            "Does the change keep clear of whatever the request or the brief rules out?",
            "Is all that the spec or a description says of the changed tokens still true?",
            "Is every edit of a piece with the rest, with none that looks like an accident?",
        ),
        "harmony-critic": (
            "Does the design still hold together as one look?",
            "Does each changed size, space, radius or duration keep its place in its scale?",
            "Does each changed colour or typeface belong with its neighbours?",
            "Does the change suit every alias that follows from it?",
            "Do the themes still match, with none left behind by the change?",
            "Does each new token fill a gap, and each removed one leave none?",
        ),
        "rigor-critic": (
            "Could you take up this change without guessing at anything?",
            "Does every contrast pair that it touches still have what it needs? Show the figures.",
            "Are new names, types and units consistent with their neighbours'?",
            "Does each new or retargeted alias point at a token that is meant for that purpose?",
            "Does whatever would break a consumer have a deprecation or a plain replacement?",
            "Is each change to the config sound, and does none hide a real fault?",
        ),
    },
)
