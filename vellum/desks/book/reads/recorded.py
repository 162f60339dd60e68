"""What the author is told once a person's answers are recorded."""

from collections.abc import Iterator, Sequence

from vellum.core.wording import counted
from vellum.desks.book.reads.assessment import Assessment
from vellum.desks.book.reads.awaiting import chapter_as_sent
from vellum.desks.book.reads.evidence import Read
from vellum.desks.book.reads.voices import Voice, answers_of
from vellum.review.recording import Completion


def what_they_said(read: Read, done: Completion, said: Assessment) -> str:
    """One reader's answer in a sentence, and why it does not count if it does not."""
    name = done.reader
    if said.so_far is not None:
        where = f", up to {chapter_as_sent(done.dispatch, said.so_far)}" if said.so_far else ""
        return f"Recorded what {name} has so far{where}. That is no verdict."
    if said.ran_out_at is not None:
        where = (
            f" in {chapter_as_sent(done.dispatch, said.ran_out_at)}" if read.subject.is_beta else ""
        )
        return f"Recorded that {name} ran out of time{where}. That is no verdict."
    if not said.verdict:
        return f"Recorded notes from {name}. Without scores or a verdict, they weigh on no gate."
    if said.stopped_at is not None:
        where = chapter_as_sent(done.dispatch, said.stopped_at)
        message = f"Recorded that {name} put the book down in {where}."
    elif said.is_overall:
        message = f"Recorded {said.verdict} from {name}, with one overall mark of {said.mean:g}."
    else:
        message = f"Recorded {said.verdict} from {name}."
    answers = answers_of(read.book)
    # By id, since a record learns its place in the journal only when it is read back.
    own = [v for v in read.voices if v.completion and v.completion.run_id == done.run_id]
    if read.live_round and any(each.run_id == done.run_id for each in read.completions):
        return message + _what_it_replaces(read, own)
    if any(map(answers.is_outdated, own)):
        return f"{message} They saved another file after this one, and that one stands."
    is_older = not answers.texts.is_present(read.subject, done.dispatch.seal)
    why = "It is about an older text." if is_older else "Their answer to a later packet stands."
    return f"{message} {why}"


def _what_it_replaces(read: Read, own: Sequence[Voice]) -> str:
    """A sentence on their earlier verdict on the same packet, since it may have said more."""
    answers = answers_of(read.book)
    for voice in reversed(read.voices):
        is_replaced = any(new.asked == voice.asked and answers.replaces(new, voice) for new in own)
        if voice.verdict and is_replaced:
            said = answers.said(voice)
            points = len(said.put_downs) if said else 0
            also = f", with its {counted(points, 'put-down point')}" if points else ""
            return f" It replaces their earlier {voice.verdict}{also}."
    return ""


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
