"""Keeps a reader's key out of the record, which is committed, synced and copied into manifests.

What a failed reader printed, and its command line, are shown once by the command that ran it.
Journals from earlier releases hold some of both, so these apply on reading as well as on writing.
"""

import re

from vellum.core.patterns import regex

_QUOTED_OUTPUT = " It said: “"
_NAMED_PROGRAM = regex(r"^The reader's program, .*, (?=was not found|did not start)", re.S)
# A line that begins like `VERDICT: APPROVE` or `**Verdict**`.
_VERDICT_LINE = regex(r"^[^\w\n]{0,12}verdict\b", re.IGNORECASE | re.MULTILINE)

COMMAND_FAILED = "The reader's command failed"


def quote_output(words: str) -> str:
    """The sentence that ends an error's cause with a reader's output. It is never stored."""
    return f"{_QUOTED_OUTPUT}{words}”" if words else ""


def storable_cause(cause: str) -> str:
    """Why a reader failed, without what it printed and without its command."""
    own_words = cause.partition(_QUOTED_OUTPUT)[0]
    return _NAMED_PROGRAM.sub("The reader's program ", own_words)


def attempts_a_verdict(output: str) -> bool:
    """Whether output is a reader's own answer, however faulty, and not its program's complaint."""
    return bool(_VERDICT_LINE.search(output))


def keep_privately(output: str) -> str:
    """Saves output that may hold a key where only the user can read it. Says where, or why not."""
    import tempfile

    from platformdirs import user_state_path

    folder = user_state_path("vellum", appauthor=False) / "replies"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle, path = tempfile.mkstemp(prefix="reply-", suffix=".txt", dir=folder)
        with open(handle, "wb") as file:
            file.write(output.encode(errors="replace"))
    except OSError as error:
        return f"The reply could not be kept in {folder} ({error.strerror})."
    return f"The whole reply is kept in {path}, which only you can read."
