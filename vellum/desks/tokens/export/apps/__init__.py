"""Exports for iOS and Android apps."""

from importlib import import_module
from types import ModuleType

PLATFORMS = ("swift", "compose", "android")


def platform_module(name: str) -> ModuleType:
    """Loads a platform's module, which a build for the web does without. Each has a `listing`."""
    return import_module(f"{__name__}.{name}")
