"""Builds the argument parser, importing only the commands that the arguments call for."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import groupby
from typing import Any, NoReturn

from vellum import __version__
from vellum.commands.command import Command
from vellum.core.checks.errors import VellumError

# Each first word, the module that declares its commands, and a summary if it has several.
WORDS = {
    "init": ("start", ""),
    "import": ("importing", ""),
    "status": ("status", ""),
    "readiness": ("readiness", ""),
    "export": ("export", "Export the book, or check an export."),
    "outline": ("chapter", "Plan a chapter, approve the plan, mark it pivotal."),
    "chapter": ("chapter", "Start, accept, finalize, reopen or renumber chapters."),
    "snapshot": ("snapshot", "Keep the book as it is now; compare with that, or go back to it."),
    "wordcount": ("length", ""),
    "genre": ("length", "Pick or describe the genre that chapters are measured against."),
    "ledger": ("ledger", "Check the chapters against the story bible."),
    "bible": ("ledger", "Check and keep the story bible."),
    "knowledge": ("knowledge", ""),
    "pack": ("knowledge", ""),
    "prose": ("prose", "Check the words themselves."),
    "style": ("style", "Measure the prose, and keep a baseline to hold it to."),
    "dismiss": ("dismiss", ""),
    "read": ("read", "Get a blind or beta read, and see what has changed since."),
    "provenance": ("evidence", ""),
    "findings": ("evidence", ""),
    "journal": ("evidence", "Mend the record of who read what."),
    "state": ("state", "Check that work may go on; rebuild the generated state."),
    "gate": ("state", "Ask whether a chapter may be written."),
    "tokens": ("tokens", "Check design tokens, get them reviewed, and hand them off."),
    "plan": ("plan", "Check an implementation plan, get it reviewed, and hand it off."),
    "team": ("team", "Design an agent team or workflow, get it approved, and emit its files."),
    "board": ("board", "Keep decisions with their evidence, and draw them on a canvas."),
    "hook": ("hooks", ""),
    "hooks": ("hooks", "Install the hooks that hold a coding agent to the gates."),
    "doctor": ("hooks", ""),
    "debt": ("debt", "List or clear the prose faults that the hooks have noted."),
    "rubric": ("manual", ""),
    "explain": ("manual", ""),
    "config": ("config", "Your own settings: theme, editor and reader commands."),
    "completion": ("manual", ""),
}
_USUAL_VERBS = {"snapshot": "take"}
"""Second words that may be left out."""
_DESCRIPTION = "Is this book ready to go out? With no command, vellum opens its app."
_EPILOG = """example:
  vellum init --sample sample && vellum -C sample readiness

exit status: 0 clean or done; 1 findings, or the gate is shut; 2 could not run"""


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=_formatter, allow_abbrev=False, **options)
        self._intermixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Lets a command's options stand between its other arguments."""
        if self._intermixing or not self.get_default("command"):
            return super().parse_known_args(args, namespace)
        self._intermixing = True  # argparse calls this method again, twice.
        try:
            return self.parse_known_intermixed_args(args, namespace)
        finally:
            self._intermixing = False

    def error(self, message: str) -> NoReturn:
        raise VellumError(f"{message[:1].upper()}{message[1:]}.", f"See `{self.prog} --help`.")


def _formatter(prog: str) -> RawDescriptionHelpFormatter:
    # Without a width, argparse imports shutil and three compression libraries to find one.
    try:
        width = os.get_terminal_size().columns or 80
    except OSError:
        width = 80
    return RawDescriptionHelpFormatter(prog, width=min(width, 100) - 2)


def commands(words: Iterable[str] = WORDS) -> list[Command]:
    found: list[Command] = []
    for word in words:
        declared = vars(import_module(f"vellum.commands.{WORDS[word][0]}")).values()
        found += (c for c in declared if isinstance(c, Command) and c.name.split()[0] == word)
    return found


def parse(argv: Sequence[str]) -> Namespace:
    """`.command` is the `Command` to run, or None for a bare `vellum`."""
    before = ["", *argv]
    bare = (w for w, prior in zip(argv, before, strict=False) if prior not in ("-C", "--format"))
    words = (w for w in bare if not w.startswith("-"))
    word = next(words, None)
    if word in WORDS and not {"-h", "--help"} & set(argv[: argv.index(word)]):
        return _parse_command(argv, word, next(words, None))
    if word is not None and word not in WORDS:
        from vellum.core.wording import did_you_mean

        raise VellumError(
            f"There is no command {word}.", f"{did_you_mean(word, WORDS)}See `vellum --help`."
        )
    return build_parser(WORDS if {"-h", "--help"} & set(argv) else ()).parse_args(argv)


def _parse_command(argv: Sequence[str], word: str, following: str | None) -> Namespace:
    if WORDS[word][1] and word not in _USUAL_VERBS and not {"-h", "--help", "--version"} & {*argv}:
        _require_verb(word, following)
    args, extra = build_parser([word]).parse_known_args(_with_usual_verb(argv, word, following))
    if extra:
        is_split = not extra[0].startswith("-")
        hint = 'Put a name that has a space in quotes, "like this". ' * is_split
        fix = f"{hint}See `vellum {args.command.name} --help`."
        raise VellumError(f"Unrecognized arguments: {' '.join(extra)}.", fix)
    return args


def _require_verb(word: str, typed: str | None) -> None:
    verbs = [command.name.split()[-1] for command in commands([word])]
    if typed not in verbs:
        from vellum.core.wording import did_you_mean, listed

        cause = (
            f"There is no command {word} {typed}." if typed else f"`{word}` needs a second word."
        )
        guess = did_you_mean(typed or "", verbs) or f"Follow {word} with {listed(verbs, 'or')}. "
        raise VellumError(cause, f"{guess}See `vellum {word} --help`.")


def _with_usual_verb(argv: Sequence[str], word: str, following: str | None) -> Sequence[str]:
    if word not in _USUAL_VERBS or {"-h", "--help"} & set(argv):
        return argv
    if any(command.name == f"{word} {following}" for command in commands([word])):
        return argv
    place = argv.index(word) + 1
    return [*argv[:place], _USUAL_VERBS[word], *argv[place:]]


def build_parser(words: Iterable[str] = WORDS) -> ArgumentParser:
    parser = _Parser(prog="vellum", description=_DESCRIPTION, epilog=_EPILOG)
    parser.add_argument("--version", action="version", version=f"vellum {__version__}")
    _add_common(parser)
    parser.set_defaults(command=None, format="text", directory=None)
    top = parser.add_subparsers(title="commands", metavar="COMMAND")
    for word, members in groupby(commands(words), key=lambda c: c.name.split()[0]):
        group, holder = list(members), top
        if about := WORDS[word][1]:
            epilog = f"example:\n  {group[0].example}"
            outer = top.add_parser(word, help=about, description=about, epilog=epilog)
            holder = outer.add_subparsers(title="commands", metavar="COMMAND", required=True)
        for command in group:
            inner = holder.add_parser(
                command.name.split()[-1],
                help=command.summary,
                description=command.description,
                epilog=f"example:\n  {command.example}",
            )
            inner.set_defaults(command=command)
            for names, options in command.arguments:
                inner.add_argument(*names, **options)
            _add_common(inner)
    return parser


def _add_common(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-C", dest="directory", metavar="DIR", default=SUPPRESS, help="run as if started in DIR")
    add("--format", choices=("text", "json", "jsonl"), default=SUPPRESS, help="how to print")
    add(
        "--json",
        dest="format",
        action="store_const",
        const="json",
        default=SUPPRESS,
        help="short for --format json",
    )
