"""Ink on paper, and the same by lamplight. `secondary` is the colour of quiet text."""

from textual.theme import Theme

DEFAULT = "dark"


def _theme(name: str, cursor: str, **colours: str) -> Theme:
    variables = {
        "block-cursor-background": cursor,
        "block-cursor-foreground": colours["foreground"],
        "block-cursor-text-style": "none",
        "block-cursor-blurred-background": colours["surface"],
        "footer-background": colours["surface"],
        "footer-key-foreground": colours["primary"],
        "input-selection-background": f"{colours['primary']} 35%",
        "border": colours["primary"],
        "border-blurred": colours["panel"],
        "scrollbar": colours["panel"],
        "scrollbar-hover": colours["secondary"],
        "scrollbar-active": colours["primary"],
        "scrollbar-background": colours["background"],
        "scrollbar-background-hover": colours["background"],
        "scrollbar-background-active": colours["background"],
    }
    return Theme(name, dark=name == "dark", variables=variables, **colours)  # type: ignore[arg-type]


THEMES = {
    "dark": _theme(
        "dark",
        cursor="#3a3227",
        background="#1b1916",
        surface="#26231e",
        panel="#453e34",
        foreground="#e7dfcf",
        secondary="#a09683",
        primary="#d9b777",
        accent="#93b5c6",
        success="#9cbd85",
        warning="#e5a557",
        error="#ea8573",
    ),
    "light": _theme(
        "light",
        cursor="#e8dcc0",
        background="#faf6ec",
        surface="#f0e9d8",
        panel="#d3c7ab",
        foreground="#2d2820",
        secondary="#6b6150",
        primary="#7d531a",
        accent="#2b5f7d",
        success="#3a6a2c",
        warning="#a84f00",
        error="#a8301f",
    ),
}
