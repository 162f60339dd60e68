"""Advice on getting a review, reworded for an agent that has one way to."""

import pytest

from vellum.review.advice import for_a_command, for_subagents

STAGES = {"assay": ("fidelity",), "panel": ("harmony", "rigor")}
BOTH = "Run `vellum tokens run panel`, or for an agent or a person `vellum tokens dispatch rigor`."


@pytest.mark.parametrize(
    ("text", "reworded"),
    [
        (BOTH, "Run `vellum tokens dispatch rigor`."),
        ("`vellum tokens run assay --run 2`", "`vellum tokens dispatch fidelity --run 2`"),
        (
            "Next: `vellum tokens run panel`.",
            "Next: `vellum tokens dispatch ROLE` for whichever of harmony and rigor is due.",
        ),
        ("`vellum tokens run panel --command x`", "`vellum tokens run panel --command x`"),
    ],
)
def test_where_subagents_review(text, reworded):
    assert for_subagents(text, "tokens", STAGES) == reworded


@pytest.mark.parametrize(
    ("text", "reworded"),
    [
        (BOTH, "Run `vellum tokens run panel`."),
        (
            "Run `vellum tokens dispatch fidelity --run 2`, and give that subagent the prompt.",
            "Run `vellum tokens run assay --run 2`.",
        ),
    ],
)
def test_where_they_cannot(text, reworded):
    assert for_a_command(text, "tokens", STAGES) == reworded


def test_a_teams_name_is_kept():
    lenses = {"lenses": ()}
    named = for_subagents("`vellum team run lenses my-room`", "team", lenses)
    assert named == "`vellum team dispatch LENS my-room` for each lens that is due"
    assert "`vellum team run lenses my-room`" in for_a_command(named, "team", lenses)
