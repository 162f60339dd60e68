"""The shape of `tokens.config.json`. Only a command that finds one pays for pydantic."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

_Name = Annotated[str, Field(min_length=1)]
_Role = Literal[
    "text", "surface", "accent", "font", "size", "spacing", "radius", "duration", "easing"
]


class ConfigFile(BaseModel):
    # A misspelt key would silently leave tokens unchecked.
    model_config = ConfigDict(extra="forbid")

    schema_version: Literal[1] = 1
    profile: Literal["strict", "open"] | None = None
    roles: dict[_Role, _Name] = {}
    pairs: dict[_Name, _Name] = {}
