"""`vellum export`."""

from pathlib import Path

from vellum.cli.progress import steps
from vellum.commands.command import Call, arg, command, flag
from vellum.commands.result import Result, gate_result, outcome_result
from vellum.core.checks.errors import VellumError
from vellum.desks.book.edition.paper import PAPERS, Setup
from vellum.desks.book.export.build import FORMATS, export
from vellum.desks.book.export.verify import verify
from vellum.desks.book.gates.readiness import Readiness
from vellum.desks.book.model import layout
from vellum.desks.registry import find_project


@command(
    "export build",
    arg("--out", "the folder to write to (default: export/)", type=Path, metavar="DIR"),
    flag("--epub", "also make an EPUB 3"),
    flag("--docx", "also make a submission manuscript for Word"),
    flag("--pdf", "also make a print interior (needs the pdf extra)"),
    arg("--paper", "the DOCX's paper (default: by language)", choices=PAPERS, type=str.lower),
    arg("--trim", "the PDF's page: 6x9 (default), 5.5x8.5, 5x8, a5, 129x198mm", metavar="SIZE"),
    arg("--font", "the PDF's font, by name or file; may be repeated", action="append"),
    arg("--chapters", "only these, as an excerpt: 1-3", metavar="RANGE"),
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
    formats = [name for name in FORMATS if getattr(args, name, False)]
    chapters = [] if args.chapters is None else [args.chapters]
    for option, needs in (("paper", "docx"), ("trim", "pdf"), ("font", "pdf")):
        if getattr(args, option) and needs not in formats:
            raise VellumError(f"--{option} is for the {needs.upper()}.", f"Add `--{needs}`.")
    setup = Setup(args.paper or "", args.trim or Setup().trim, tuple(args.font or ()))
    with steps() as progress:
        outcome = export(
            call.root,
            out=args.out,
            formats=formats,
            draft=args.draft,
            chapters=chapters,
            setup=setup,
            progress=progress,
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
    in_book = find_project(Path.cwd(), "book") is not None
    target = call.args.folder or call.root / layout.EXPORT
    manifest, gate = verify(target, Readiness(call.book) if in_book else None)
    name = f"The export{f' ({manifest.notice})' if manifest.notice else ''}"
    sound = (
        "is whole and current" if in_book else "is whole; there is no book here to compare it with"
    )
    verdict = f"{name} {sound if gate.is_open else 'does not match'}."
    return gate_result(gate, verdict, {"kind": manifest.kind, "built_at": manifest.built_at})
