"""What readers are asked. `vellum rubric`, the packets and the prompts all draw on this."""

from collections.abc import Mapping
from typing import NamedTuple

FLOOR = 7
LOWEST_MEAN = 7.5
SCORE_TOLERANCE = 0.051
OPENING_CHAPTERS = 3


class Axis(NamedTuple):
    """One of the five scores: what it asks, and what a 1 and a 10 mean."""

    name: str
    question: str
    low: str
    high: str


AXES = (
    Axis("voice", "Is it someone’s own?", "anyone could have written it", "known from one line"),
    Axis(
        "structure", "Does each scene cause the next?", "things just happen", "nothing could move"
    ),
    Axis("depth", "Is there more than is said?", "all is explained", "it grows afterwards"),
    Axis("specificity", "Is it particular?", "stock people and places", "true of nowhere else"),
    Axis("reader", "Would you go on?", "only out of duty", "could not stop"),
)
OVERALL_AXIS = Axis("overall", "How good is it?", "not worth the time", "as good as any")
AXIS_NAMES = tuple(axis.name for axis in AXES)

SCALE = "Score from 1 to 10: a 7 is good enough not to hold the book back, and a 9 is rare."

OVERALL = "One overall mark may stand for all five: 8 passes and 7 does not."

BLIND_VERDICTS = {
    "ENGAGED": "It held me, and I wanted the next page.",
    "STALLED": "I got through it, but my attention wandered or I had to push.",
    "LOST": "I could not follow it, or I would have stopped reading.",
}

CHANGES_VERDICTS = {
    "OK": "Every change reads well where it stands.",
    "NOT-OK": "At least one is wrong, confusing or worse than before.",
}

PUT_DOWN = (
    "A put-down point is a place where you would have stopped if nobody had asked you to read."
)

PASS_RULE = (
    f"A book passes when every axis is at least {FLOOR}, the mean of the five is at least "
    f"{LOWEST_MEAN}, and no put-down point lies in chapters 1 to {OPENING_CHAPTERS}."
)


def axes_text() -> str:
    lines = (f"- {a.name}: {a.question} (1: {a.low}; 10: {a.high})" for a in AXES)
    return "\n".join([SCALE, "", *lines])


def verdicts_text(meanings: Mapping[str, str] = BLIND_VERDICTS) -> str:
    return "\n".join(f"- {verdict}: {meaning}" for verdict, meaning in meanings.items())


def rubric_text() -> str:
    """The whole rubric, as `vellum rubric` prints it."""
    return "\n\n".join(
        [
            "The five axes",
            axes_text(),
            "A blind read of one chapter ends in one of three verdicts",
            verdicts_text(),
            "A beta read of the whole book ends in PASS or REVISE",
            f"{PUT_DOWN}\n{PASS_RULE}\n{OVERALL}",
            "A read of only the changes ends in OK or NOT-OK",
            verdicts_text(CHANGES_VERDICTS),
        ]
    )
