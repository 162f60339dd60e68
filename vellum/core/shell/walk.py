"""Walks a command line in the order in which it would run."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from tree_sitter import Node

from vellum.core.patterns import regex
from vellum.core.shell.arguments import split
from vellum.core.shell.syntax import parse, text_of
from vellum.core.shell.words import UNKNOWN, expand, interpolated, literal
from vellum.core.shell.wrappers import found_commands, program_name, wrapped

MOST_COMMANDS = 20_000
SHELLS = ("sh", "bash", "zsh", "dash", "ksh")
_OWN_SHELL = ("subshell", "command_substitution", "process_substitution")
_ASSIGNMENT = regex(r"(\w+)=(.*)", re.DOTALL)


class _TooLongError(Exception):
    pass


class Observer:
    """Is told what a command line would do. `typed` is the command as it was written."""

    def assigns(self, name: str) -> None:
        """A variable is set."""

    def writes(
        self, target: list[str], text: str | None, cwd: str, typed: str, *, appends: bool
    ) -> None:
        """Output is redirected to a file. `text` is None unless it is known beforehand."""

    def starts(self, command: Node, inputs: list[str]) -> None:
        """A command is about to be run. `inputs` are the files after its `<`."""

    def is_given(self, text: str | None) -> None:
        """That command's here-document or here-string, or None if it has none."""

    def runs(self, words: list[str], cwd: str, typed: str) -> None:
        """A program or builtin is run. Its words are expanded, and wrappers are taken off."""


def walk(
    line: str, variables: Mapping[str, str], observer: Observer, *, powershell: bool = False
) -> None:
    """Tells the observer of each step. `variables` must hold `PWD`, the folder to start in."""
    shell = _Shell(observer, dict(variables), iter(range(MOST_COMMANDS)))
    with suppress(RecursionError, _TooLongError):
        shell.script(_from_powershell(line) if powershell else line)


def _from_powershell(line: str) -> str:
    """Rewrites PowerShell as bash.

    Simple PowerShell differs from bash in little but its escapes and assignments.
    """
    # A here-string, @'...'@, becomes a variable whose value is unknown.
    line = re.sub(r"@(['\"])\r?\n.*?(?:\n\1@|\Z)", "$_", line, flags=re.DOTALL)
    line = line.replace("\\", "/").replace("`", "\\")
    line = re.sub(r"(?i)\$env:", "$", line)
    # `$name = value` becomes `name=value`, and the call operator in `& program` goes.
    return re.sub(r"(?m)(^|;)[^\S\n]*+(?:\$(\w+)\s*=\s*|&\s+)", _statement_start, line)


def _statement_start(match: re.Match[str]) -> str:
    return f"{match[1]} {match[2]}=" if match[2] else f"{match[1]} "


def _typed_words(nodes: Iterable[Node]) -> list[str]:
    """The text of each word.

    The grammar sometimes cuts a word in two at a variable, so pieces that touch are joined.
    """
    words: list[str] = []
    end = -1
    for node in nodes:
        if node.start_byte == end:
            words[-1] += text_of(node)
        else:
            words.append(text_of(node))
        end = node.end_byte
    return words


def _redirects(node: Node) -> Iterator[Node]:
    for redirect in node.children:
        if redirect.type.endswith("_redirect"):
            yield redirect
            yield from _redirects(redirect)


class _Shell:
    """One shell's variables, and the walk through what it runs. `budget` counts the steps."""

    def __init__(
        self, observer: Observer, variables: dict[str, str], budget: Iterator[int]
    ) -> None:
        self._observer = observer
        self._variables = variables
        self._budget = budget

    @property
    def _cwd(self) -> str:
        return self._variables["PWD"]

    def _child(self) -> "_Shell":
        return _Shell(self._observer, dict(self._variables), self._budget)

    def script(self, line: str) -> None:
        self._visit(parse(line))

    def _words(self, nodes: Iterable[Node]) -> list[str]:
        typed = _typed_words(nodes)
        return [word for each in typed for word in expand(each, self._variables, self._cwd)]

    def _visit(self, node: Node) -> None:
        if next(self._budget, None) is None:
            raise _TooLongError
        if node.type == "command":
            self._command(node, [])
        elif node.type == "redirected_statement":
            self._redirected(node.child_by_field_name("body"), list(_redirects(node)), node)
        elif node.type == "variable_assignment":
            self._visit_children(node)
            if assignment := _ASSIGNMENT.match(text_of(node)):
                self._assign(assignment[1], literal(assignment[2], self._variables))
        elif node.type == "for_statement":
            name, body = node.child_by_field_name("variable"), node.child_by_field_name("body")
            for value in self._words(node.children_by_field_name("value")) or [UNKNOWN]:
                if name and body:
                    self._assign(text_of(name), value)
                    self._visit(body)
        elif node.type in _OWN_SHELL:
            self._child()._visit_children(node)
        else:
            self._visit_children(node)

    def _visit_children(self, node: Node) -> None:
        for child in node.named_children:
            if child.child_count and not child.type.endswith("_redirect"):
                self._visit(child)

    def _assign(self, name: str, value: str) -> None:
        self._variables[name] = value
        self._observer.assigns(name)

    def _redirected(self, body: Node | None, redirects: list[Node], whole: Node) -> None:
        # The grammar hangs `a && b > file` on the whole list, but it belongs to the last command.
        while body and body.type in ("list", "pipeline"):
            *earlier, body = body.named_children
            for statement in earlier:
                self._visit(statement)
        if body and body.type == "command":
            self._command(body, redirects, text_of(whole))
        else:
            self._write_to(redirects, text_of(whole), None)
            if body:
                self._visit(body)
        for redirect in redirects:  # What follows `<<EOF` on its line hangs on the redirect.
            self._visit_children(redirect)

    def _command(self, node: Node, outer: list[Node], typed: str = "") -> None:
        self._visit_children(node)
        redirects = [*_redirects(node), *outer]
        name = node.children_by_field_name("name")
        words = self._words([*name, *node.children_by_field_name("argument")])
        for redirect in redirects:  # Words after a redirect's target are arguments too.
            words += self._words(redirect.children_by_field_name("destination"))[1:]
            words += self._words(redirect.children_by_field_name("argument"))
        typed = typed or text_of(node)
        given = self._input(redirects)
        self._write_to(redirects, typed, given if words == ["cat"] else None)
        reading = [each for each in redirects if re.match(r"0?<(?![<&>])", text_of(each))]
        inputs = [self._words(each.children_by_field_name("destination")) for each in reading]
        self._observer.starts(node, [each[0] for each in inputs if each])
        self._observer.is_given(given)
        self._run(words, typed, given)

    def _input(self, redirects: list[Node]) -> str | None:
        """The text of a here-document or here-string."""
        for redirect in redirects:
            parts = {child.type: child for child in redirect.children}
            if redirect.type == "herestring_redirect":
                return " ".join(self._words(redirect.named_children)) + "\n"
            if "heredoc_body" in parts and "heredoc_start" in parts:
                body = text_of(parts["heredoc_body"])
                is_quoted = text_of(parts["heredoc_start"])[0] in "'\"\\"
                return body if is_quoted else interpolated(body, self._variables)
        return None

    def _write_to(self, redirects: list[Node], typed: str, text: str | None) -> None:
        for redirect in redirects:
            operator = re.match(r"(\d*)(&?>>|&>|>[|&]?|<>)", text_of(redirect))
            target = self._words(redirect.children_by_field_name("destination"))[:1]
            if not operator:
                continue
            descriptor, arrow = operator.groups()
            if arrow == ">&" and "".join(target).strip("-").isdecimal():  # As in 2>&1.
                continue
            is_known = text is not None and UNKNOWN not in text and descriptor in ("", "1")
            known = text if is_known else None
            self._observer.writes(target, known, self._cwd, typed, appends=">>" in arrow)

    def _run(self, words: list[str], typed: str, given: str | None = None) -> None:
        while words and (assignment := _ASSIGNMENT.match(words[0])):  # After `env` or `sudo`.
            self._assign(assignment[1], assignment[2])
            words = words[1:]
        if not words:
            return
        name, rest = program_name(words[0]), words[1:]
        if (inner := wrapped(name, rest)) is not None:
            self._run(inner, typed, given)
        elif name == "find":
            for command in found_commands(rest, self._cwd):
                self._run(command, typed)
        else:
            self._observer.runs(words, self._cwd, typed)
            self._run_builtin(name, rest, given)

    def _run_builtin(self, name: str, rest: list[str], given: str | None) -> None:
        """Follows a command that changes the folder or runs a script. `given` is its input."""
        found = split(rest, ("-o",))
        if name in ("cd", "pushd", "popd", "set-location"):
            goes_back = name == "popd" or rest == ["-"]
            folder = self._variables.get("OLDPWD", UNKNOWN) if goes_back else "".join(rest[-1:])
            folder = os.path.join(self._cwd, folder or os.path.expanduser("~"))
            self._variables.update(OLDPWD=self._cwd, PWD=os.path.normpath(folder))
        elif name == "eval":
            self.script(" ".join(rest))
        elif name in SHELLS:
            script = "".join(found.operands[:1]) if found.has("-c") else given
            self._child().script(script or "")
        elif name in ("pwsh", "powershell"):
            self._child().script(_from_powershell("".join(rest[-1:])))
