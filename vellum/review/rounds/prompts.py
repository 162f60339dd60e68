"""What a role is told: its material, the person's own words, and nothing else."""

from vellum.review.marking import between
from vellum.review.rounds.reviewer import Reviewer


def block(title: str, text: str) -> str:
    """A text between a BEGIN line and an END line that bear its title."""
    return f"===== BEGIN {title} =====\n{text.strip(chr(10))}\n===== END {title} ====="


def blocks_in(text: str, first: str, last: str) -> slice:
    """Where the blocks stand, from the one with the first title to the one with the last."""
    return between(text, f"===== BEGIN {first} =====", f"===== END {last} =====")


def opening(role: str) -> str:
    """A prompt's first line, by which the hooks know the role."""
    return f"Your role is {role}."


def prompt(reviewer: Reviewer, *material: str) -> str:
    """Puts the role's instructions, the request and the sign-off around its material."""
    request = block("the user's request", reviewer.work.run.request or "(None was recorded.)")
    sign_off = f"End your reply with this line:\nEVIDENCE_RECORDED: {reviewer.path}\n"
    return "\n\n".join(
        (opening(reviewer.role.name), reviewer.role.instructions, request, *material, sign_off)
    )
