"""CSS custom properties, a Tailwind theme and Sass variables."""

from collections.abc import Iterator

from vellum.core.wording import printable
from vellum.desks.tokens.csstext import css_text
from vellum.desks.tokens.export.sheet import Naming, Variable, Variables, plain_name
from vellum.desks.tokens.model import Token


def remark(variable: Variable) -> str:
    """Its token's description on one line, which cannot end a comment."""
    token = variable.token
    if not (variable.is_first and token.notes):
        return ""
    why = token.notes.get("$deprecated")
    deprecated = f"Deprecated{f': {why}' if isinstance(why, str) else '.'} " if why else ""
    return printable(" ".join((deprecated + token.description).split())).replace("*/", "* /")


def _block(sheet: Variables, opening: str, name_of: Naming) -> Iterator[str]:
    yield from (f"/* {line} */" for line in sheet.stamp.lines)
    yield f"{opening} {{"
    for variable in sheet.variables(name_of):
        if comment := remark(variable):
            yield f"  /* {comment} */"
        yield f"  --{variable.name}: {sheet.text(variable, name_of)};"
    yield "}"


def css(sheet: Variables) -> Iterator[str]:
    return _block(sheet, ":root", plain_name)


def tailwind(sheet: Variables) -> Iterator[str]:
    return _block(sheet, "@theme", sheet.tailwind_name)


def scss_name(token: Token, member: str) -> str:
    name = plain_name(token, member)
    return f"token-{name}" if name[0].isdigit() else name


def scss(sheet: Variables) -> Iterator[str]:
    yield from (f"// {line}" for line in sheet.stamp.lines)
    for variable in sheet.variables(scss_name):
        if comment := remark(variable):
            yield f"// {comment}"
        yield f"${variable.name}: {css_text(variable.value)};"
