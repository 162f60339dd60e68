"""The signs of design work in a folder. Every hook loads this, so it stays light."""

import os

FOLDER = ".glm-hammer"
STATE = f"{FOLDER}/state.json"
DESIGNS, DESIGN_PHASE = "docs/glm-hammer/design", "crucible"
PLANS, PLAN_PHASE = "docs/glm-hammer/plans", "forge"
TEAM_HUBS, TEAM_DOCS = ".claude/team-forge", "docs/team-forge"
BOARD, BOARD_REGISTRY = "docs/design-harness", ".design-harness/config.json"
_ENOUGH_BYTES = 1 << 16


def holds_design(folder: str | os.PathLike[str]) -> bool:
    return (
        os.path.isdir(os.path.join(folder, DESIGNS))
        or has_runs(folder, "tokens")
        or state_mentions(folder, DESIGN_PHASE, "design")
    )


def holds_plan(folder: str | os.PathLike[str]) -> bool:
    return (
        os.path.isdir(os.path.join(folder, PLANS))
        or has_runs(folder, "plan")
        or state_mentions(folder, PLAN_PHASE)
    )


def holds_team(folder: str | os.PathLike[str]) -> bool:
    return any(os.path.isdir(os.path.join(folder, place)) for place in (TEAM_HUBS, TEAM_DOCS))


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


def holds_board(folder: str | os.PathLike[str]) -> bool:
    """Half a workspace counts, so that deleting its ledger does not switch the hooks off."""
    if os.path.isdir(os.path.join(folder, BOARD, "ideas")):
        return True
    try:
        with open(os.path.join(folder, BOARD_REGISTRY), "rb") as registry:
            # An unrelated tool keeps a file of this name. The NULs are those of UTF-16.
            return b'"workspace' in registry.read(_ENOUGH_BYTES).replace(b"\0", b"")
    except OSError:
        return False
