"""Foresees what the tool that replaces a passage, which several hosts have, would leave."""

from vellum.core.text.decoding import with_lf


def replaced(text: str, old: str, new: str, *, everywhere: bool) -> str | None:
    """The text with `new` for `old`, or None if `old` is not in it to the letter.

    An edit with no old text makes a new file.
    """
    old, new = with_lf(old), with_lf(new)
    if not old:
        return None if text.strip() else new + text
    if old not in text:
        return None
    return text.replace(old, new) if everywhere else text.replace(old, new, 1)
