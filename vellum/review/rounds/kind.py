"""What sets one kind of work apart, as data. The hooks load this, so it stays light."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vellum.review.rounds.roles import Role
from vellum.review.rounds.runs import Stage


class WorkKind(NamedTuple):
    """A desk's names, folders, roles and stages."""

    desk: str
    """The desk's name, in its commands and in the names of its runs' streams."""
    noun: str
    """What the work is called: in messages, in the ids of its checks, and in `state.json`."""
    phase: str
    """What `state.json` has as its `phase` while it is about this desk."""
    home: str
    """The folder in which new work is put."""
    evidence: str
    """The folder in which receipts are filed."""
    roles: Mapping[str, Role]
    stages: Sequence[Stage]
    review: str
    """What makes its `RoleReview` from work and a role, as `module:name`. It is loaded late."""
    claims: Sequence[str]
    """The keys of `state.json` that are checked against the journal, such as `panel.approved`."""
    handoffs: str
    """The folder in which each piece of work is handed off under its name, if none is chosen."""
    remembers_folders: bool = False
    """A hand-off goes to each folder that earlier ones went to, until the person forgets it."""
    has_page: bool = False
    """A person judges it on a page, which `packet` makes."""
    sealed_files: Sequence[str] = ()
    """For work that is a folder, the files in it that are sealed. Other work is a Markdown file."""

    @property
    def is_folder(self) -> bool:
        return bool(self.sealed_files)
