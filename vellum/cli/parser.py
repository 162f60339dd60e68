"""Builds the argument parser, importing only the commands that the arguments call for."""

import os
import re
from argparse import (
    SUPPRESS,
    Action,
    ArgumentParser,
    ArgumentTypeError,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import wraps
from itertools import groupby, pairwise
from types import FunctionType, SimpleNamespace
from typing import Any, NoReturn

from vellum import __version__
from vellum.commands.command import Command
from vellum.commands.index import USUAL_VERBS, WORDS, commands
from vellum.core.checks.errors import VellumError
from vellum.core.wording import did_you_mean, listed

_HELP = frozenset({"-h", "--help"})
_HELP_OR_VERSION = _HELP | {"--version"}
_DESCRIPTION = "Is this book ready to go out? With no command, vellum opens its app."
_EPILOG = """example:
  vellum init --sample sample && vellum -C sample readiness

exit status: 0 clean or done; 1 findings, or the gate is shut; 2 could not run"""


_IS_VALUE = "\0"
"""Stands before a value that argparse would take for an option. No real argument can hold it."""


class HelpWanted(Exception):  # noqa: N818
    """The words ask for the help or the version, which is this exception's text."""


class _Parser(ArgumentParser):
    """An `ArgumentParser` that raises where argparse would print and exit."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=_formatter, allow_abbrev=False, **options)
        self._intermixing = False

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Lets a command's options stand between its other arguments."""
        if self._intermixing or not self.get_default("command"):
            return super().parse_known_args(args, namespace)
        self._intermixing = True  # argparse calls this method again, twice.
        try:
            parsed, extra = self.parse_known_intermixed_args(_with_values_marked(args), namespace)
        finally:
            self._intermixing = False
        return parsed, [word.replace(_IS_VALUE, "") for word in extra]

    def add_argument(self, *names: str, **options: Any) -> Action:
        """Adds an argument whose values lose their `_IS_VALUE` prefix before they are converted."""
        action = super().add_argument(*names, **options)
        convert = options.get("type", str)

        @wraps(convert, updated=())  # argparse names the type in its messages.
        def unmarked(word: str) -> object:
            return convert(word.removeprefix(_IS_VALUE))

        action.type = unmarked
        return action

    def _print_message(self, message: str, file: object = None) -> NoReturn:
        raise HelpWanted(message.removesuffix("\n"))

    def error(self, message: str) -> NoReturn:
        message = message.replace(repr(_IS_VALUE).strip("'"), "")
        raise VellumError(f"{message[:1].upper()}{message[1:]}.", f"See `{self.prog} --help`.")


def _with_values_marked(words: Sequence[str]) -> list[str]:
    """Puts `_IS_VALUE` before each word that follows `--`, and before the value of `--title=--`.

    argparse forgets a `--` that comes before every other argument, and drops one that is a value.
    """
    end = words.index("--") if "--" in words else len(words)
    before = [re.sub(r"^(--[\w-]+=)--$", rf"\1{_IS_VALUE}--", word) for word in words[:end]]
    return [*before, *(_IS_VALUE + word for word in words[end + 1 :])]


def _formatter(prog: str) -> RawDescriptionHelpFormatter:
    # Without a width, argparse imports shutil and three compression libraries to find one.
    try:
        width = os.get_terminal_size().columns or 80
    except OSError:
        width = 80
    return RawDescriptionHelpFormatter(prog, width=min(width, 100) - 2)


def parse(argv: Sequence[str]) -> SimpleNamespace:
    """Parses the arguments. Raises `HelpWanted` for help, and `VellumError` for a usage error.

    The result's `.command` is the `Command` to run, or None for a bare `vellum`.
    """
    typed = _words_in(argv)
    word = next(typed, None)
    if word == "help":
        return parse([*typed, "--help"])
    following = next(typed, None)
    if word is not None and word not in WORDS:
        fix = f"{did_you_mean(word, WORDS)}See `vellum --help`."
        raise VellumError(f"There is no command {word}.", fix)
    if word is not None and _HELP.isdisjoint(argv[: argv.index(word)]):
        return _parse_command(argv, word, following)
    # Only the general help needs every command.
    words = () if _HELP.isdisjoint(argv) else WORDS
    return build_parser(words).parse_args(argv, SimpleNamespace())


def _words_in(argv: Sequence[str]) -> Iterator[str]:
    """Yields the arguments that are neither options nor the values of the common options."""
    for previous, typed in pairwise(["", *argv]):
        if not typed.startswith("-") and previous not in ("-C", "--format"):
            yield typed


def _parse_command(argv: Sequence[str], word: str, following: str | None) -> SimpleNamespace:
    needs_verb = WORDS[word].summary and word not in USUAL_VERBS
    if needs_verb and _HELP_OR_VERSION.isdisjoint(argv):
        _require_verb(word, following)
    argv = _with_usual_verb(argv, word, following)
    args, extra = build_parser([word]).parse_known_args(argv, SimpleNamespace())
    if extra:
        fix = f"See `vellum {args.command.name} --help`."
        if not extra[0].startswith("-"):
            fix = f'Put a name that has a space in quotes, "like this". {fix}'
        raise VellumError(f"Unrecognized arguments: {' '.join(extra)}.", fix)
    return args


def _require_verb(word: str, typed: str | None) -> None:
    """Raises unless `typed` is a second word that `word` takes."""
    verbs = [command.verb for command in commands([word])]
    if typed in verbs:
        return
    cause = f"There is no command {word} {typed}." if typed else f"`{word}` needs a second word."
    guess = did_you_mean(typed or "", verbs) or f"Follow {word} with {listed(verbs, 'or')}. "
    raise VellumError(cause, f"{guess}See `vellum {word} --help`.")


def _with_usual_verb(argv: Sequence[str], word: str, following: str | None) -> Sequence[str]:
    """Fills in a second word that may be left out: `snapshot one` becomes `snapshot take one`."""
    if word not in USUAL_VERBS or _HELP.intersection(argv):
        return argv
    if any(command.name == f"{word} {following}" for command in commands([word])):
        return argv
    place = argv.index(word) + 1
    return [*argv[:place], USUAL_VERBS[word], *argv[place:]]


def build_parser(words: Iterable[str] = WORDS) -> ArgumentParser:
    """Builds a parser for the commands that begin with these words."""
    parser = _Parser(prog="vellum", description=_DESCRIPTION, epilog=_EPILOG)
    parser.add_argument("--version", action="version", version=f"vellum {__version__}")
    _add_common(parser)
    parser.set_defaults(command=None, format="text", directory=None)
    top = parser.add_subparsers(title="commands", metavar="COMMAND")
    for word, members in groupby(commands(words), key=lambda command: command.word):
        group = list(members)
        holder = top
        if about := WORDS[word].summary:
            epilog = f"example:\n  {group[0].example}"
            outer = top.add_parser(word, help=about, description=about, epilog=epilog)
            holder = outer.add_subparsers(title="commands", metavar="COMMAND", required=True)
        for command in group:
            _add_command(holder.add_parser, command)
    return parser


def _add_command(add_parser: Callable[..., ArgumentParser], command: Command) -> None:
    parser = add_parser(
        command.verb,
        help=command.summary,
        description=command.description,
        epilog=f"example:\n  {command.example}",
    )
    parser.set_defaults(command=command)
    for names, options in command.arguments:
        if isinstance(options.get("type"), FunctionType):
            options = {**options, "type": _for_argparse(options["type"])}
        parser.add_argument(*names, **options)
    _add_common(parser)


def _for_argparse(convert: Callable[[str], object]) -> Callable[[str], object]:
    """Wraps a command's own converter, so that argparse names the option whose value it refuses."""

    def converted(typed: str) -> object:
        try:
            return convert(typed)
        except VellumError as error:
            raise ArgumentTypeError(error.cause) from None

    return converted


def _add_common(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-C", dest="directory", metavar="DIR", default=SUPPRESS, help="run as if started in DIR")
    formats = ("text", "json", "jsonl", "github")
    add("--format", choices=formats, default=SUPPRESS, help="how to print")
    add(
        "--json",
        dest="format",
        action="store_const",
        const="json",
        default=SUPPRESS,
        help="short for --format json",
    )


def is_personal(argv: list[str]) -> bool:
    """Whether only the person may run `vellum ARGV`.

    Arguments that cannot be parsed count as personal, so that the person is asked.
    """
    options = argv[: argv.index("--")] if "--" in argv else argv
    if _HELP_OR_VERSION.intersection(options):
        return False
    try:
        args = parse(argv)
    except HelpWanted:
        return False
    except VellumError:
        return True
    return bool(args.command and args.command.personal(args))


def completion_script(shell: str) -> str:
    import shtab

    return shtab.complete(build_parser(), shell)
