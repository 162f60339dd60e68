"""The part of a form that picks a model: a reader from the settings, or a command."""

from vellum.core.settings import Settings
from vellum.tui.jobs import Field, Values, filled


def reader_fields(settings: Settings) -> list[Field]:
    """A list of the readers in the settings, if there are any, and a field for a command."""
    names = list(settings.readers)
    fields = [Field("reader", "Reader", names[0], choices=names)] if names else []
    label = "Or a command" if names else "Command"
    return [*fields, Field("command", label, hint="llm -m MODEL", required=not names)]


def reader_options(values: Values) -> dict[str, str]:
    """The option that names the reader. A typed command wins over the list."""
    return filled(values, "command") or filled(values, "reader")
