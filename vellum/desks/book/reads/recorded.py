"""What the author is told once a person's answers are recorded."""

from collections.abc import Iterator

from vellum.core.wording import counted
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.legend import Legend
from vellum.desks.book.reads.voices import answers_of
from vellum.review.recording import Completion


def what_they_said(read: Read, done: Completion, said: Assessment) -> str:
    """One reader's answer in a sentence, and why it does not count if it does not."""
    name = done.reader
    if said.ran_out_at is not None:
        where = f" in {_chapter(done, said.ran_out_at)}" if read.subject.is_beta else ""
        return f"Recorded that {name} ran out of time{where}. That is no verdict."
    if not said.verdict:
        return f"Recorded notes from {name}. Without scores or a verdict, they weigh on no gate."
    if said.stopped_at is not None:
        message = f"Recorded that {name} put the book down in {_chapter(done, said.stopped_at)}."
    elif said.is_overall:
        message = f"Recorded {said.verdict} from {name}, with one overall mark of {said.mean:g}."
    else:
        message = f"Recorded {said.verdict} from {name}."
    # By id, since a record learns its place in the journal only when it is read back.
    if read.live_round and any(each.run_id == done.run_id for each in read.completions):
        return message
    is_older = not answers_of(read.book).texts.is_present(read.subject, done.dispatch.seal)
    why = "It is about an older text." if is_older else "Their answer to a later packet stands."
    return f"{message} {why}"


def _chapter(done: Completion, file: int) -> str:
    printed = Legend.of(done.dispatch).chapters.get(file)
    return printed.name if printed else f"chapter {file}"


def what_stands(read: Read) -> Iterator[str]:
    """Yields sentences on who is still out, and on the verdict of all who count."""
    if read.awaited.out:
        yield f"{read.awaited.tally}; still out with {read.awaited.names}."
    said = read.said
    if not (read.live_round and said):
        yield "No verdict stands for this text yet."
        return
    so_far = " so far" if read.awaited.out else ""
    mean = f" (mean {said.mean:.3g})" if read.subject.is_beta and said.mean else ""
    together = " together" if len(read.completions) > 1 else ""
    who = f"With {read.reader}{together}," if together else f"From {read.reader},"
    yield f"{who} the verdict{so_far} is {said.verdict}{mean}."
    if unread := {at for each in read.unread for at in each.gap.places}:
        yield f"Still unread: {counted(len(unread), 'passage')}."
