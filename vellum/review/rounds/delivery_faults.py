"""Whether what was handed off is still there, as it was written."""

from collections.abc import Iterator
from contextlib import suppress

from vellum.core.checks.errors import VellumError
from vellum.core.checks.finding import Finding, Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage.files import Files
from vellum.core.storage.outputs import has_hash, is_as_signed
from vellum.core.text.decoding import decode_roughly, digest
from vellum.review.rounds.deliveries import Delivery
from vellum.review.rounds.layout import MANIFEST
from vellum.review.rounds.sealed_work import SealedWork, first_changed_line

_BLOCKER = Severity.BLOCKER


def of_delivery(work: SealedWork, delivery: Delivery) -> list[Finding]:
    """What is wrong with one folder's hand-off."""
    stale = handoff_stale(work, delivery)
    return stale + (handoff_absent(work, delivery) or handoff_changed(work, delivery))


def _again(work: SealedWork, delivery: Delivery) -> str:
    """The sentence that says how to mend a folder, or be rid of it."""
    again = work.command("handoff")
    if len(work.deliveries) == 1 or not work.KIND.remembers_folders:
        return f"{again} writes it again."
    forget = work.command(f"handoff --forget {delivery.folder}")
    return f"{again} writes it again; if nothing uses that folder now, run {forget}."


def is_ignored(files: Files, path: str) -> bool:
    """Whether git leaves this file out of a commit."""
    from vellum.core.storage.git import git

    return git(files.root, "check-ignore", "-q", "--", path) is not None


def _is_empty(files: Files, delivery: Delivery) -> bool:
    """Whether none of its files is there."""
    with suppress(VellumError):
        names = (*delivery.manifest(files)["outputs"], MANIFEST)
        return all(files.data(delivery.path(name), any_size=True) is None for name in names)
    return False


@rule("handoff.stale", "structure", _BLOCKER, dismissible=False)
def handoff_stale(work: SealedWork, delivery: Delivery) -> Iterator[Fault]:
    """A folder holds the hand-off of an earlier version.

    Whatever loads those files gets the old values. Hand off again; with no options, a design goes
    to every folder that it has gone to before.
    """
    if delivery.event.seal != work.run.seal.hash:
        issue = f"{delivery.folder} holds the hand-off of an earlier version."
        where = Location(delivery.path(MANIFEST))
        yield Fault(f"handoff.stale:{delivery.folder}", where, issue, _again(work, delivery))


@rule("handoff.absent", "structure", _BLOCKER, dismissible=False)
def handoff_absent(work: SealedWork, delivery: Delivery) -> Iterator[Fault]:
    """A hand-off is not in this checkout, since git ignores its folder or that is outside it.

    So nothing can be said of the exports. Commit them, or write them with `handoff` before they
    are verified. `vellum tokens verify --allow-absent` checks everything else.
    """
    folder = delivery.folder
    if delivery.is_unplaced:
        issue = "It went to a folder outside the project, and that release did not record which."
        fix = f"Name the folder once more, with {work.command('handoff --out DIR')}."
    elif not _is_empty(work.files, delivery):
        return
    elif delivery.is_outside:
        issue = f"Its exports went to {folder}, outside the project, and are not there."
        fix = f"{work.command(f'handoff --out {folder}')} writes them again."
    elif is_ignored(work.files, delivery.path(MANIFEST)):
        issue = f"Its exports are not here: git ignores {folder}, so no clone has them."
        fix = f"Write them with {work.command('handoff')}, or have git keep that folder."
    else:
        return
    yield Fault(f"handoff.absent:{folder}", Location(delivery.path(MANIFEST)), issue, fix)


@rule("handoff.changed", "structure", _BLOCKER, dismissible=False)
def handoff_changed(work: SealedWork, delivery: Delivery) -> Iterator[Fault]:
    """A file that was handed off, or its manifest, has been edited, replaced or deleted.

    Each is compared with vellum's own copy of the manifest, whatever its line ends. Make a change
    in the source, where it is reviewed. Handing off again keeps a copy of an edited file.
    """
    files = work.files
    try:
        manifest = delivery.manifest_file(files)
        expected = {**delivery.manifest(files)["outputs"], MANIFEST: digest(manifest)}
    except VellumError as error:
        yield Fault("handoff.changed", Location(error.file), error.cause, error.fix)
        return
    for name, sha256 in expected.items():
        path, line = delivery.path(name), 1
        try:
            data = files.data(path, any_size=True)
        except VellumError as error:
            yield Fault(f"handoff.changed:{path}", Location(path), error.cause, error.fix)
            continue
        if data is None:
            what = "deleted"
        elif has_hash(data, [sha256]):
            continue
        elif is_as_signed(data):
            what = "replaced by a draft or by another export"
        else:
            what = "edited"
            written = manifest if name == MANIFEST else work.output(delivery, name)
            if written and digest(written) == sha256:
                line = first_changed_line(decode_roughly(written), decode_roughly(data))
        issue = f"{path} has been {what} since the hand-off."
        yield Fault(f"handoff.changed:{path}", Location(path, line), issue, _again(work, delivery))
