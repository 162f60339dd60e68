"""Rewrites the input of Claude Code's tools that start a subagent, or speak to one."""

import os

from vellum.agents.hosts.payload import Fields

_INSTRUCTIONS = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")


def relaunched(given: Fields, prompt: str, root: str) -> dict[str, object] | None:
    """A reader's launch with this prompt. None if that is the launch as it stands.

    A plugin's reader would be shown the project's instructions, so if there are any, the project's
    own role of that name stands in for it.
    """
    changed = {**given.members, "prompt": prompt}
    plugin, _, role = given.text("subagent_type").rpartition(":")
    has_instructions = any(os.path.exists(os.path.join(root, name)) for name in _INSTRUCTIONS)
    if plugin and has_instructions and os.path.isfile(f"{root}/.claude/agents/{role}.md"):
        changed["subagent_type"] = role
    return None if changed == given.members else changed


def remessaged(given: Fields, text: str) -> dict[str, object]:
    """A message with these words, in each member that holds its words or sums them up."""
    members = {**given.members, "message": text}
    return members | {name: text for name in ("content", "summary") if name in members}
