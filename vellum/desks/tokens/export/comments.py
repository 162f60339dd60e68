"""A token's description and deprecation, as the text of a comment in any language."""

from vellum.core.wording import printable
from vellum.desks.tokens.export.sheet import Variable


def inert(text: str) -> str:
    """The text on one line, with nothing that could end a comment or open one inside it."""
    one_line = printable(" ".join(text.split()))
    return one_line.replace("*/", "* /").replace("/*", "/ *").replace("</", "< /")


def description_of(variable: Variable) -> str:
    """The token's description, if this is the variable that gets it."""
    return inert(variable.token.description) if variable.is_first else ""


def comment_for(variable: Variable) -> str:
    """The comment to put above a variable: its token's deprecation and description, if any."""
    if not variable.token.notes:
        return ""
    reason = variable.deprecation
    if reason is None:
        return description_of(variable)
    notice = f"Deprecated: {inert(reason)}" if reason else "Deprecated."
    return f"{notice} {description_of(variable)}".strip()


def doc_comment_for(variable: Variable) -> str:
    """The same with a `@deprecated` tag, which editors and compilers act on."""
    reason = variable.deprecation
    tag = "" if reason is None else f"@deprecated {inert(reason)}"
    return f"{description_of(variable)} {tag}".strip()
