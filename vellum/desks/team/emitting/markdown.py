"""Markdown in which a design's words stay words."""

import re
from collections.abc import Iterable, Mapping

from vellum.core.formats.editing import new_document
from vellum.core.wording import printable, shortened

_LONGEST_DESCRIPTION = 1000
"""Hosts allow 1,024 characters."""


def code(text: str) -> str:
    """Sets text as code. Several lines are set as a block, since their line ends matter."""
    ticks = "`" * max((len(run) + 1 for run in re.findall("`+", text)), default=1)
    if "\n" in text:
        return f"\n{ticks}``\n{text}\n{ticks}``"
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def bullets(items: Iterable[str]) -> str:
    return "\n".join("- " + item.strip().replace("\n", "\n  ") for item in items if item)


def sections(opening: str, parts: Mapping[str, str]) -> str:
    """Joins an opening and titled parts into a page. A part with nothing in it is left out."""
    titled = (f"## {title}\n\n{text.strip()}" for title, text in parts.items() if text.strip())
    return printable("\n\n".join((opening.strip(), *titled))) + "\n"


def definition(name: str, description: str, body: str, **more: object) -> bytes:
    """Returns an agent's or a skill's file. `more` is its other frontmatter, less blank values."""
    # Some hosts end the frontmatter at any `---`, and run what follows "!`" in a skill.
    about = shortened(printable(description), _LONGEST_DESCRIPTION).replace("---", "—")
    inert = re.sub(r"(?<!\S)!(?=`)", "! ", body).replace("```!", "``` !")
    fields = {key: value for key, value in more.items() if value}
    return new_document({"name": name, "description": about, **fields}, f"\n{inert}")


def without_html(text: str) -> str:
    """Escapes each `<` outside code, for a page that will be rendered."""
    return re.sub(r"(?s)(?<!`)((`{1,9}+)(?!`).+?\2)|<", lambda found: found[1] or "&lt;", text)
