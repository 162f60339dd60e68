"""CSS custom properties, a Tailwind theme and Sass variables."""

from collections.abc import Iterator

from vellum.core.wording import printable
from vellum.desks.tokens.csstext import css_text
from vellum.desks.tokens.export.sheet import Naming, TokenSheet, Variable, plain_name
from vellum.desks.tokens.model import Token


def comment_for(variable: Variable) -> str:
    """The comment to put above a variable: its token's deprecation and description, if any.

    It is one line, and holds nothing that could end a comment.
    """
    token = variable.token
    if not (variable.is_first and token.notes):
        return ""
    text = token.description
    if deprecated := token.notes.get("$deprecated"):
        notice = f"Deprecated: {deprecated}" if isinstance(deprecated, str) else "Deprecated."
        text = f"{notice} {text}"
    one_line = " ".join(text.split())
    return printable(one_line).replace("*/", "* /")


def _block(sheet: TokenSheet, opening: str, name_of: Naming) -> Iterator[str]:
    """Yields the stamp, and one CSS block with a custom property for each variable."""
    yield from (f"/* {line} */" for line in sheet.stamp.lines)
    yield f"{opening} {{"
    for variable in sheet.variables(name_of):
        if comment := comment_for(variable):
            yield f"  /* {comment} */"
        yield f"  --{variable.name}: {sheet.text(variable, name_of)};"
    yield "}"


def css(sheet: TokenSheet) -> Iterator[str]:
    return _block(sheet, ":root", plain_name)


def tailwind(sheet: TokenSheet) -> Iterator[str]:
    return _block(sheet, "@theme", sheet.tailwind_name)


def scss_name(token: Token, member: str) -> str:
    """The plain name, with `token-` before one that starts with a digit, which Sass refuses."""
    name = plain_name(token, member)
    return f"token-{name}" if name[0].isdigit() else name


def scss(sheet: TokenSheet) -> Iterator[str]:
    """The lines of a Sass file, with a variable for each token."""
    yield from (f"// {line}" for line in sheet.stamp.lines)
    for variable in sheet.variables(scss_name):
        if comment := comment_for(variable):
            yield f"// {comment}"
        yield f"${variable.name}: {css_text(variable.value)};"
