"""The signs of design work in a folder. Every hook loads this, so it stays light."""

import os

FOLDER = ".glm-hammer"
STATE = f"{FOLDER}/state.json"
_ENOUGH_BYTES = 1 << 16


def has_runs(folder: str | os.PathLike[str], desk: str) -> bool:
    try:
        streams = os.listdir(os.path.join(folder, ".vellum", "journal"))
    except OSError:
        return False
    return any(name.startswith(f"{desk}_") for name in streams)


def state_mentions(folder: str | os.PathLike[str], *words: str) -> bool:
    """Whether `state.json`, which the desks share, has one of these as a key or value."""
    path = os.path.join(folder, STATE)
    if not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as stream:
            text = stream.read(_ENOUGH_BYTES)
    except OSError:
        return False
    return any(f'"{word}"'.encode() in text for word in words)
