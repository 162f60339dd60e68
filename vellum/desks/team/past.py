"""All that has been said of a team's design, under any name.

Another team's journal is part of it if that team was judged on a design much like this one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from vellum.core.checks.errors import UnreadableError
from vellum.core.formats.yamlfile import as_data
from vellum.core.storage import journal
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Journal, Record, load_journal
from vellum.desks.team import layout
from vellum.desks.team.events import JudgedAgain, LensFiled, LensWritten, TeamApproved, TeamHashes
from vellum.desks.team.source import TeamFile
from vellum.desks.team.verdicts import TeamVerdict, verdicts_in
from vellum.review.rounds.content import Content, Pieces, any_alike, data_pieces, kept_part
from vellum.review.rounds.open_findings import OpenFinding, still_open
from vellum.review.seal import Part

_NAMES = ("/project/name=", "/project/display_name=", "/contract=")


@lru_cache(maxsize=64)
def _pieces(part: Part) -> Pieces:
    """What a design or a contract says, less what only names the team."""
    pieces = list(data_pieces(as_data(TeamFile(part.name, part.text).document.fields)))
    name = next((p.partition("=")[2] for p in pieces if p.startswith(_NAMES[0])), "")
    said = (piece for piece in pieces if not piece.startswith(_NAMES))
    return tuple(piece.replace(f"team-forge/{name}/", "team-forge/") for piece in said)


def content_of(sources: Sequence[TeamFile]) -> Content:
    """The content of a design and any contract, as they are now."""
    named = zip((layout.DESIGN, layout.CONTRACT), sources, strict=False)
    return Content((Part(name, each.text, each.hash) for name, each in named), _pieces)


class TeamPast:
    """The verdicts on one team's work, seen from its files as they are now."""

    def __init__(self, files: Files, stream: str, own: Journal, content: Content) -> None:
        self._files = files
        self.stream = stream
        self._own = own
        self.content = content
        self._contents: dict[TeamHashes, Content] = {}

    def content_judged(self, verdict: TeamVerdict) -> Content:
        hashes = verdict.hashes
        if hashes not in self._contents:
            named = zip((layout.DESIGN, layout.CONTRACT), hashes, strict=True)
            parts = (kept_part(self._files, name, kept) for name, kept in named if kept)
            self._contents[hashes] = Content(parts, _pieces)
        return self._contents[hashes]

    def _other_teams(self) -> Iterator[tuple[str, Journal]]:
        names = (name for name in self._files.names(journal.FOLDER) if name.endswith(".jsonl"))
        for stream in sorted(set(map(journal.stream_of, names)) - {self.stream}):
            if stream.startswith(f"{layout.DESK}_"):
                # Another team's record is its own to mend, and its gate says so.
                with suppress(UnreadableError):
                    yield stream, load_journal(self._files, stream)

    @cached_property
    def _histories(self) -> list[tuple[str, Journal, list[TeamVerdict]]]:
        """The stream, journal and verdicts of each name that the work has had. Its own is last."""
        own = verdicts_in(self._files, self.stream, self._own)
        rest = [(s, each, verdicts_in(self._files, s, each)) for s, each in self._other_teams()]
        found = [(self.stream, self._own, own)]
        for _, _, verdicts in found:  # It grows, so that a chain of names is followed to its end.
            versions = [self.content, *map(self.content_judged, verdicts)] if rest else []
            for other in list(rest):
                if any_alike(versions, [self.content_judged(each) for each in other[2]]):
                    rest.remove(other)
                    found.append(other)
        return found[::-1]

    @property
    def journals(self) -> list[Journal]:
        return [each for _, each, _ in self._histories]

    @cached_property
    def verdicts(self) -> list[TeamVerdict]:
        """Every lens's report and every decision of the person's. This team's own come last."""
        return [verdict for _, _, verdicts in self._histories for verdict in verdicts]

    @property
    def continuations(self) -> list[Record]:
        """Each time that the person had the same design judged again."""
        return [record for each in self.journals for record in each.of(JudgedAgain)]

    def knows_report(self, report_hash: str) -> bool:
        """Whether a lens's file is one that the journal has already."""
        filed = (event.hash for each in self.journals for event in each.read(LensFiled))
        written = (event.report for each in self.journals for event in each.read(LensWritten))
        return report_hash in {*filed, *written}

    @cached_property
    def unsettled(self) -> list[TeamVerdict]:
        """The rejections and the lenses' reports that no approval has followed."""
        approvals = (event for each in self.journals for event in each.read(TeamApproved))
        settled = {named for approval in approvals for named in approval.settles or ()}
        found = []
        for _, records, verdicts in self._histories:
            approved = records.of(TeamApproved)[-1:]
            for verdict in verdicts:
                is_followed = verdict.record not in records.latest([verdict.record, *approved])
                if not (is_followed or verdict.is_approval or verdict.record.hash in settled):
                    found.append(verdict)
        return found

    @cached_property
    def standing(self) -> list[TeamVerdict]:
        """What has been said against the present content, and bars another review of it."""
        again = (record.read(JudgedAgain) for record in self.continuations)
        answered = {named for event in again for named in event.rejections}
        return [
            verdict
            for verdict in self.unsettled
            if verdict.objects
            and verdict.record.hash not in answered
            and self.content_judged(verdict).is_same(self.content)
        ]

    def against(self, *lenses: str) -> list[TeamVerdict]:
        """What bars these lenses: the person's rejection, or findings of their own."""
        return [each for each in self.standing if each.is_rejection or each.lens in lenses]

    def open_findings(self, lens: str) -> list[OpenFinding]:
        """What a lens has raised since the last approval, and has not called met."""
        raised: list[OpenFinding] = []
        met: set[str] = set()
        for verdict in self.unsettled:
            if verdict.lens == lens:
                met |= verdict.met
                raised += verdict.findings
        return still_open(raised, met)

    def difference_for(self, lens: str) -> str:
        """What has changed since a lens last reported or, if it never has, the last rejection."""
        own = [each for each in self.verdicts if each.lens == lens]
        earlier = own or [each for each in self.verdicts if each.is_rejection]
        return self.content.difference_from(self.content_judged(earlier[-1])) if earlier else ""

    def to_json(self) -> dict[str, object]:
        """Every verdict, and the person's reasons for asking again."""
        return {
            "verdicts": [verdict.to_json() for verdict in self.verdicts],
            "continued": [
                {"time": record.time, "reason": record.read(JudgedAgain).reason}
                for record in self.continuations
            ],
        }
