"""`vellum config`."""

import json

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Line, Result
from vellum.core import settings
from vellum.core.checks.errors import VellumError

_KEY = arg("key", ", ".join(settings.KEYS), metavar="KEY")


def _shown(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


@command(
    "config get",
    arg("key", "default: every setting", nargs="?", metavar="KEY"),
    example="vellum config get editor",
    personal=False,
)
def get(call: Call) -> Result:
    """Show your settings, and where they are kept."""
    key = call.args.key
    path = str(settings.settings_path())
    # The round trip turns TOML's dates into strings, which JSON can hold.
    values = json.loads(json.dumps(settings.load_settings().values, default=str))
    if key is None:
        lines = [Line(f"{name} = {_shown(value)}") for name, value in values.items()]
        view = [Line(f"# {path}", "quiet"), *lines]
        return Result(True, view, data={"file": path, "settings": values})
    if key not in values:
        raise VellumError(f"{key} is not set.", f"Set it with `vellum config set {key} VALUE`.")
    return Result(True, [Line(_shown(values[key]))], data={"key": key, "value": values[key]})


@command(
    "config set",
    _KEY,
    arg("value", "a command may be typed as in a shell, in quotes", metavar="VALUE"),
    example="vellum config set readers.house.command 'llm -m MODEL'",
    personal=True,
)
def set_value(call: Call) -> Result:
    """Change one of your settings."""
    settings.set_setting(call.args.key, call.args.value)
    return Result(True, [Line(f"Set {call.args.key}.")])


@command("config unset", _KEY, example="vellum config unset editor", personal=True)
def unset(call: Call) -> Result:
    """Remove one of your settings."""
    settings.set_setting(call.args.key, None)
    return Result(True, [Line(f"Removed {call.args.key}.")])
