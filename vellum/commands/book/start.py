"""`vellum init`."""

from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Result, outcome_result
from vellum.desks.book.writing.start import copy_sample, start_book


@command(
    "init",
    arg("folder", "where to put it (default: here)", nargs="?", default=".", metavar="DIR"),
    flag("--sample", "copy the sample book, which passes every gate"),
    arg("--title", "the book's title (default: the folder's name)", default=""),
    arg("--author", "the name on the title page", default=""),
    arg("--genre", "one of `vellum genre list`", default=""),
    arg("--language", "a code such as en or fr", default="en"),
    example='vellum init salt-road --title "The Salt Road" --genre fantasy',
    personal=False,
)
def init(call: Call) -> Result:
    """Start a book, or copy the sample.

    Files that are already there are left as they are.
    """
    args = call.args
    folder = call.path(args.folder)
    if args.sample:
        return outcome_result(copy_sample(folder))
    return outcome_result(start_book(folder, args.title, args.author, args.genre, args.language))
