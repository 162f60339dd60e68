"""Asks the person to choose with one key."""

from collections.abc import Mapping

from vellum.commands.command import Call
from vellum.core.question import FormQuestion


def choose(call: Call, question: str, keys: Mapping[str, str]) -> str:
    """Asks until one of the keys is given, and returns it. `keys` says what each does."""
    options = "\n".join(f"  {key}  {meaning}" for key, meaning in keys.items())
    asked = FormQuestion(
        "choice",
        f"{question} [{'/'.join(keys)}]",
        accepts=lambda typed: bool(_meant(typed, keys)),
        preface=options,
        label=question,
        keys=keys,
    )
    key = _meant(call.face.ask([asked])[asked.name], keys)
    if not key:
        raise KeyboardInterrupt  # A face that cannot ask leaves the answer blank.
    return key


def _meant(typed: str, keys: Mapping[str, str]) -> str:
    """The key that was typed, or whose meaning was typed out. Empty if there is none."""
    spelt = (key for key, meaning in keys.items() if typed.lower() in (meaning, meaning.split()[0]))
    return next((key for key in (typed, typed.lower()) if key in keys), "") or next(spelt, "")
