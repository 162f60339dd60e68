"""The journal streams of a desk's runs: how they are named, found and begun."""

from vellum.core.storage import journal
from vellum.core.storage.change import Change
from vellum.core.storage.files import Files
from vellum.core.storage.journal import Recorder, load_journal
from vellum.review.rounds.events import GivenSource, Started


def streams_of(files: Files, desk: str) -> list[str]:
    """The streams of a desk's runs, oldest first. Each is `DESK_NUMBER_ID`."""
    names = (name for name in files.names(journal.FOLDER) if name.endswith(".jsonl"))
    streams = {journal.stream_of(name) for name in names if name.startswith(f"{desk}_")}
    return sorted(
        (s for s in streams if number_of(s)), key=lambda stream: (number_of(stream), stream)
    )


def number_of(stream: str) -> int:
    """The number of a stream's run, or 0 if its name has none."""
    digits = stream.split("_")[1]
    return int(digits) if digits.isdecimal() else 0


def has_twin(files: Files, stream: str) -> bool:
    """Whether another run has the same number, as two have that were started on two branches."""
    others = set(streams_of(files, stream.partition("_")[0])) - {stream}
    return any(number_of(other) == number_of(stream) for other in others)


def successor(files: Files, stream: str) -> int | None:
    """The number of the newest run on the same work, if that is not this one."""
    streams = streams_of(files, stream.partition("_")[0])
    newer = streams[streams.index(stream) + 1 :] if stream in streams else []
    key = _key(files, stream) if newer else None
    for each in reversed(newer):
        if _key(files, each) == key:
            return number_of(each)
    return None


def _key(files: Files, stream: str) -> str | None:
    starts = load_journal(files, stream).read(Started)
    return starts[0].key if starts else None


def start_run(
    change: Change,
    desk: str,
    target: str,
    request: str,
    *,
    sources: list[GivenSource] | None = None,
    design: str | None = None,
    name: str | None = None,
    in_place: list[str] | None = None,
    config: str | None = None,
) -> str:
    """Journals the start of the desk's next run, and returns its stream.

    The id in the stream's name keeps apart two machines' runs of one number.
    """
    from uuid import uuid4

    number = max(map(number_of, streams_of(change.view(), desk)), default=0) + 1
    run_id = uuid4()
    stream = f"{desk}_{number}_{run_id.hex[:12]}"
    started = Started(str(run_id), target, request, sources, design, name, in_place, config)
    Recorder(change, stream).add(started)
    return stream
