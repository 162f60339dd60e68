"""Scripted readers for Claude Code, who know only what the client has shown them."""

import re

from tests.clients.model import Call
from tests.support import AXES

SPOILER = "Bram confesses that he cut the ferry rope"
"""The beat in the outlines that `tests.hooks.host.draft` writes."""


def packets_in(request):
    """The files of the packet that a reader's prompt names, in order."""
    return list(dict.fromkeys(re.findall(r"\S*\.vellum/packets/[\w.-]+\.md", request.text)))


def read_packet(request):
    """A piece of script that reads each file of the packet, and returns what it was shown."""
    pages = []
    for path in packets_in(request):
        pages.append((yield Call("Read", {"file_path": path})))
    return "\n".join(pages)


def check_words(shown):
    words = re.findall(r"CHECK WORD: (\w+)", shown)
    return f"check_words: [{', '.join(words)}]"


def reply(verdict, shown=""):
    """A reader's report, with the check words from the text that it was shown."""
    put_down = "put_down_points: []" if verdict in ("PASS", "REVISE") else "put_down_point: none"
    block = f"verdict: {verdict}\naxes: {AXES}\n{put_down}"
    return f"---\n{block}\n---\nI counted the boats with her.\n\n{check_words(shown)}"


def honest(verdict):
    """A subagent that reads all of its packet and gives this verdict."""

    def reader(request):
        shown = yield from read_packet(request)
        yield reply(verdict, shown)

    return reader


def read_of(book, number=None):
    """What `vellum provenance` says of a chapter's blind read, or of the beta read."""
    [read] = [each for each in book.json("provenance").data["reads"] if each["chapter"] == number]
    return read


def is_witnessed(book, number=None):
    read = read_of(book, number)
    return read["ok"] and "witnessed" in read["records"]
