"""A whole export format in one module: the chapters' headings, one to a line."""

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.desks.book.export.format import Format, Option


def make(edition, bullet="-"):
    return "".join(f"{bullet} {section.heading}\n" for section in edition.sections).encode()


@rule("toy-short", "structure", Severity.NOTE, dismissible=False)
def too_short(edition, path, data):
    """The list has only one line."""
    if len(data.splitlines()) == 1:
        yield Fault("structure:toy-short", Location(path), "It has one line.", "Export more.")


FORMAT = Format(
    "toy",
    "headings.txt",
    make,
    help="also list the headings",
    purpose="a list of headings",
    options=(Option("bullet", "what opens each line", label="Bullet"),),
    check=too_short,
)
