"""A piece of work's files beside its run: what they are now, and what was sealed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Self

from vellum.core.checks.errors import RefusedError, UnreadableError, VellumError
from vellum.core.checks.finding import Finding, Severity
from vellum.core.checks.gate import Check, Gate
from vellum.core.formats.jsonfile import load_object
from vellum.core.storage.files import Files, inside
from vellum.core.storage.journal import Journal
from vellum.core.text.decoding import decode_roughly, digest
from vellum.review.rounds.content import Content
from vellum.review.rounds.copies import copies_of, originals
from vellum.review.rounds.deliveries import Delivery, deliveries
from vellum.review.rounds.events import details_of
from vellum.review.rounds.kind import WorkKind
from vellum.review.rounds.layout import MANIFEST, STATE
from vellum.review.rounds.past import Past
from vellum.review.rounds.runs import Run, hashes
from vellum.review.rounds.streams import streams_of
from vellum.review.seal import Part, Seal, seal_hash


def load_state(files: Files) -> dict[str, Any]:
    """Reads `state.json`. It is never believed, so a damaged one is as good as none."""
    with suppress(VellumError):
        return load_object(files, STATE) or {}
    return {}


def part_of(files: Files, path: str, name: str) -> Part | None:
    """A file as it would be sealed: without a BOM, and with LF line ends."""
    with suppress(UnreadableError):  # The gate says why it cannot be read.
        if (data := files.data(path)) is not None:
            text = decode_roughly(data)
            return Part(name, text, digest(text))
    return None


def first_changed_line(before: str, now: str) -> int:
    """The number of the first line of a text that is not as it was."""
    old, new = before.split("\n"), now.split("\n")
    changed = (n for n, (one, other) in enumerate(zip(old, new, strict=False), 1) if one != other)
    return next(changed, min(len(old), len(new)))


def stays_inside(files: Files, path: str) -> bool:
    """Whether a path is in the project, also when links are followed."""
    if inside(files.root, path) != path:
        return False
    return (files.root / path).resolve().is_relative_to(files.root.resolve())


class SealedWork:
    """All that reviewers and rules need to know of the work. `Work` adds its gate."""

    KIND: ClassVar[WorkKind]

    def __init__(self, files: Files, target: str, run: Run | None = None) -> None:
        self.files = files
        self.target = target
        self.is_opened = run is not None
        self.run = run or Run(f"{self.KIND.desk}_0", Journal(()), self.KIND.stages)
        self.name = self.run.start.name or target.rpartition("/")[2].removesuffix(".md")
        self.key = self.run.key or target
        """What its runs have in common: its path, or its name if it is reviewed in place."""
        if self.run.is_undecided:
            self.run = self.run.holding(seal_hash(self.parts))

    # Finding it

    @classmethod
    def runs(cls, files: Files) -> Iterator[Run]:
        """The desk's runs, newest first. Each is read only when it is reached."""
        for stream in reversed(streams_of(files, cls.KIND.desk)):
            yield Run.load(files, stream, cls.KIND.stages)

    @classmethod
    def on_disk(cls, files: Files) -> list[str]:
        """The paths of the work in the desk's own folder, with a run or without, oldest first."""
        ending = "/" if cls.KIND.is_folder else ".md"
        names = (name for name in originals(files, cls.KIND.home) if name.endswith(ending))
        return [f"{cls.KIND.home}/{name.removesuffix('/')}" for name in names]

    @classmethod
    def in_state(cls, files: Files) -> str | None:
        """The path of the work that `state.json` names, if it is about this kind of work."""
        state = load_state(files)
        is_ours = state.get("phase", cls.KIND.phase) == cls.KIND.phase
        named = state.get(cls.KIND.noun)
        return inside(files.root, named) if is_ours and isinstance(named, str) else None

    @classmethod
    def of(cls, files: Files, run: Run) -> Self:
        """The work that a run is about."""
        return cls(files, run.target, run)

    def refreshed(self, files: Files) -> Self:
        """The same work and run, read again."""
        return self.of(files, Run.load(files, self.run.stream, self.KIND.stages))

    @property
    def handle(self) -> str:
        """The name by which `lookup.find` finds it again."""
        return self.run.stream if self.is_opened else self.target

    # Its files

    @property
    def folder(self) -> str:
        """The folder that holds its files. Empty for the top of the project."""
        return self.target if self.KIND.is_folder else self.target.rpartition("/")[0]

    def path_of(self, name: str) -> str:
        """The path, from the project's root, of the file that a seal has under this name."""
        return f"{self.folder}/{name}".lstrip("/")

    @property
    def paths(self) -> list[str]:
        """The paths of its files, with any that it may have and lacks. Nothing is parsed."""
        if not self.KIND.is_folder:
            return [self.target]
        return [f"{self.target}/{name}" for name in self.KIND.sealed_files]

    @cached_property
    def parts(self) -> list[Part]:
        """Those of its files that are there, as they would be sealed now."""
        if not stays_inside(self.files, self.target):
            return []
        found = (part_of(self.files, path, path.rpartition("/")[2]) for path in self.paths)
        return [part for part in found if part]

    @cached_property
    def is_inside(self) -> bool:
        """Whether the work is there, and in the project."""
        if not self.KIND.is_folder:
            return bool(self.parts)
        return stays_inside(self.files, self.target) and (self.files.root / self.target).is_dir()

    @property
    def damage(self) -> UnreadableError | None:
        """Why none of it can be judged, though it is there."""
        return None

    @property
    def hashes(self) -> dict[str, str]:
        """The hash of each of its files as it is now, by name."""
        return {part.name: part.hash for part in self.parts}

    @property
    def seal_holds(self) -> bool:
        """Whether its files are as they were last sealed."""
        return self.hashes == hashes(self.run.seal)

    @property
    def copies(self) -> Iterator[str]:
        """The paths of any conflict copies of its folder or its files."""
        if self.KIND.is_folder:
            yield from copies_of(self.files, f"{self.target}/")
        for path in self.paths:
            yield from copies_of(self.files, path)

    @cached_property
    def _all_runs(self) -> list[Run]:
        return [self.run if run.stream == self.run.stream else run for run in self.runs(self.files)]

    @cached_property
    def past(self) -> Past:
        """What has been said of it, in this run and in others."""
        others = [run for run in self._all_runs if run.stream != self.run.stream]
        content = Content(() if self.damage else self.parts)
        return Past(self.files, self.run, others, content, self)

    def meaning(self, then: tuple[Run, Seal] | None = None) -> str:
        """A hash of what it comes to however it is spelt, now or at a run's seal.

        Empty where that is not known, so that its text must tell.
        """
        return ""

    @property
    def deadlocked(self) -> list[str]:
        """The stages that have used up their rounds, in this run and those before it."""
        return [] if self.is_taken_back else self.past.deadlocked

    @property
    def is_taken_back(self) -> bool:
        """Whether a change was begun, and its files are now those of the last hand-off again."""
        return self.run.is_taken_back and self.seal_holds

    @property
    def is_declined(self) -> bool:
        """Whether it now holds a change that the person has declined."""
        return not (self.is_over or self.is_taken_back) and bool(self.past.declines)

    @property
    def is_rejected(self) -> bool:
        """Whether a REJECT of its present content stands in the way of its run."""
        return not self.is_over and bool(self.past.rejections)

    def filed_at(self, path: str) -> set[str]:
        """The hashes of all the receipts that any run has filed at a path."""
        completions = (done for run in self._all_runs for done in run.completions)
        return {done.reply for done in completions if details_of(done.dispatch).evidence == path}

    # Its hand-offs

    @property
    def usual_folder(self) -> str:
        """Where it is handed off, if no folder is chosen."""
        return f"{self.KIND.handoffs}/{self.name}"

    @cached_property
    def deliveries(self) -> list[Delivery]:
        """The hand-offs that should still be in place, with the newest last."""
        if not self.KIND.remembers_folders:
            return deliveries(self.files, [self.run], self.usual_folder)[-1:]
        own = [run for run in reversed(self._all_runs) if run.key == self.key]
        return deliveries(self.files, own, self.usual_folder)

    def delivered(self, delivery: Delivery) -> list[str]:
        """The paths of the files of a hand-off, as far as they are known."""
        names: list[str] = []
        with suppress(UnreadableError):
            names += delivery.manifest(self.files)["outputs"]
        return [delivery.path(name) for name in (*names, MANIFEST)]

    def output(self, delivery: Delivery, name: str) -> bytes | None:
        """A file of a hand-off, made again if it can be, to show where it has been edited."""
        return None

    # Checks and messages

    @property
    def is_over(self) -> bool:
        """Whether nothing more can be done in its run."""
        return self.run.is_ended

    def check(self, check_id: str, title: str, *findings: Iterable[Finding]) -> Check:
        """A check of this desk's, which fails on any blocker among the findings."""
        own = (finding._replace(audit=self.KIND.desk) for group in findings for finding in group)
        return Check(check_id, title, tuple(own), Severity.BLOCKER)

    def refuse_unless(self, message: str, *checks: Check) -> None:
        """Raises `RefusedError` unless all the checks pass."""
        gate = Gate(self.KIND.desk, checks)
        if not gate.is_open:
            raise RefusedError(message, gate)

    @property
    def goes_without_saying(self) -> bool:
        """Whether a command that names no run is sure to act on this one."""
        return streams_of(self.files, self.KIND.desk)[-1:] == [self.run.stream]

    def command(self, words: str) -> str:
        """A command to quote in a message. It names the run, unless that goes without saying."""
        desk = self.KIND.desk
        if not self.is_opened or self.goes_without_saying:
            return f"`vellum {desk} {words}`"
        streams = streams_of(self.files, desk)
        # Two machines may each have opened a run of this number.
        is_shared = sum(s.startswith(f"{desk}_{self.run.number}_") for s in streams) > 1
        run = self.run.id[:8] if is_shared else self.run.number
        return f"`vellum {desk} {words} --run {run}`"

    @property
    def after_an_edit(self) -> str:
        """What to do about a file that has changed since it was sealed."""
        return f"Put it back as it was or, if the change is yours, run {self.command('seal')}."

    @property
    def after_a_new_file(self) -> str:
        """What to do about a file that has never been sealed."""
        return f"Run {self.command('seal')}."

    @property
    def again(self) -> str:
        """The command that opens another run on it."""
        return f"`vellum {self.KIND.desk} start {self.target} --request TEXT`"

    @property
    def again_elsewhere(self) -> str:
        """What to do if its files have been moved, to follow "or"."""
        return (
            f"end this run with {self.command('decline')}, and open one "
            f"where it is now with `vellum {self.KIND.desk} start PATH --request TEXT`"
        )
