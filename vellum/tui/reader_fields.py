"""The part of a form that picks a model: a reader from the settings, or a command."""

from vellum.core.settings import Reader, Settings
from vellum.tui.jobs import Field, Values, option


def reader_fields(settings: Settings) -> list[Field]:
    names = list(settings.readers)
    fields = [Field("reader", "Reader", names[0], choices=names)] if names else []
    label = "Or a command" if names else "Command"
    return [*fields, Field("command", label, hint="llm -m MODEL", required=not names)]


def reader_options(values: Values) -> list[str]:
    return option("command", values["command"]) or option("reader", values.get("reader", ""))


def chosen_reader(settings: Settings, values: Values) -> Reader:
    return settings.choose_reader(values.get("reader") or None, values["command"] or None)
