"""What agents are told about a book: the guide, and the text of each role and routine."""

from pathlib import Path


def brief(*names: str) -> str:
    """The texts of these names, such as `roles/critic`, one after another."""
    folder = Path(__file__).parent
    return "\n".join((folder / f"{name}.md").read_text(encoding="utf-8") for name in names)
