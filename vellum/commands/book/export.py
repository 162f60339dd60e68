"""`vellum export`."""

from pathlib import Path
from typing import Any

from vellum.commands.book.adoption import offer_adoption
from vellum.commands.command import Argument, Call, arg, command, flag
from vellum.commands.result import Result, gate_result, outcome_result
from vellum.desks.book.export.build import export
from vellum.desks.book.export.format import Option
from vellum.desks.book.export.registry import all_formats, optional_formats
from vellum.desks.book.export.verify import verify
from vellum.desks.book.model import layout
from vellum.desks.registry import find_project


def _option_argument(option: Option) -> Argument:
    return arg(
        f"--{option.name}",
        option.help,
        dest=option.name,
        metavar=option.metavar,
        action="append" if option.repeats else "store",
        choices=option.choices or None,
        type=str.lower if option.choices else str,
    )


def _format_options() -> list[Option]:
    return [option for each in all_formats() for option in each.options]


def _value(call: Call, option: Option) -> Any:
    """What was typed for a format's option, with a file's name made its full path."""

    def full_path(typed: str) -> str:
        return str(call.path(typed).absolute()) if call.path(typed).is_file() else typed

    value = getattr(call.args, option.name)
    if not value or not option.takes_files:
        return value
    return [full_path(each) for each in value] if option.repeats else full_path(value)


@command(
    "export build",
    arg("--out", "the folder to write to (default: export/)", type=Path, metavar="DIR"),
    *(
        arg(f"--{each.name}", each.help, dest=each.name, action="store_true")
        for each in optional_formats()
    ),
    *map(_option_argument, _format_options()),
    arg("--chapters", "only these, as an excerpt: printed:1-3", metavar="RANGE"),
    flag("--draft", "skip the gate, and mark every file DRAFT"),
    example="vellum export build --epub",
    personal=False,
)
def build(call: Call) -> Result:
    """Export the book, if it is ready.

    Writes manuscript.md, the other formats asked for, a word budget and a manifest.
    While `vellum readiness` fails it writes nothing, and there is no way to force it.
    """
    args = call.args
    formats = [each.name for each in optional_formats() if getattr(args, each.name)]
    chapters = [] if args.chapters is None else call.chapter_numbers([args.chapters])
    if not args.draft:
        offer_adoption(call)
    outcome = export(
        call.root,
        out=args.out,
        formats=formats,
        draft=args.draft,
        chapters=chapters,
        options={option.name: _value(call, option) for option in _format_options()},
        progress=call.step,
    )
    return outcome_result(outcome)


@command(
    "export verify",
    arg(
        "folder",
        "the export's folder, or one manifest (default: export/)",
        nargs="?",
        type=Path,
        metavar="DIR",
    ),
    example="vellum export verify export",
    personal=False,
)
def verify_export(call: Call) -> Result:
    """Check an export against its manifest and the book.

    Outside a book, only the exported files are checked.
    """
    in_book = find_project(call.folder, "book") is not None
    target = call.args.folder or call.root / layout.EXPORT
    manifest, gate = verify(target, call.book if in_book else None)
    name = f"The export ({manifest.notice})" if manifest.notice else "The export"
    if not gate.is_open:
        verdict = f"{name} does not match."
    elif in_book:
        verdict = f"{name} is whole and current."
    else:
        verdict = f"{name} is whole; there is no book here to compare it with."
    return gate_result(gate, verdict, {"kind": manifest.kind, "built_at": manifest.built_at})
