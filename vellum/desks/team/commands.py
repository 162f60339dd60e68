"""What can be told of a command from its text alone."""

import re
from collections.abc import Collection

from tree_sitter import Node

from vellum.core.patterns import regex
from vellum.core.shell.syntax import descendants, parse, text_of

_BUILTINS_TEXT = """
. : [ [[ case cd command echo eval exec exit export false for if printf read set source test true
until while
"""
BUILTINS = frozenset(_BUILTINS_TEXT.split())
_TOOLS_TEXT = """
awk bash bazel black bun bundle cargo cat cmake cmp composer coverage ctest curl deno diff docker
dotnet egrep env eslint find flake8 gh git go golangci-lint gradle grep hatch java jest jq just
lint-imports ls make mix mvn mypy node nox npm npx pandoc pdm perl php pip pnpm poetry pre-commit
prettier pwsh py pylint pyright pytest python rake rg rspec ruby ruff rustc sed sh shellcheck swift
timeout tox tsc uv uvx vale vellum vitest wc xargs yarn zsh
"""
TOOLS = frozenset(_TOOLS_TEXT.split())
_PLACEHOLDER = regex(
    r"""
    (?<!<)<                           # as in `pytest <touched paths>`, but not `<<END>`
    [A-Za-z] (?:[\w ./-]{0,60}\w)?
    >
    """,
    re.VERBOSE,
)
_BEFORE_THE_PROGRAM = ("!", "{", "(", "((", "comment", "variable_assignment")
_WHOLE_WORDS = ("command_name", "string", "raw_string", "concatenation")
_ALWAYS_SUCCEED = ("true", ":", "echo", "printf")


def uncommented(command: str) -> str:
    """Returns the command without its comments."""
    root = parse(command)
    source = bytearray(root.text or b"")
    comments = [node for node in descendants(root) if node.type == "comment"]
    for comment in reversed(comments):
        del source[comment.start_byte - root.start_byte : comment.end_byte - root.start_byte]
    return source.decode(errors="replace").strip()


def program(command: str) -> str:
    """Returns a command's first word, after `!` and any `VAR=x`."""
    pending = [parse(command)]
    while pending:
        node = pending.pop()
        if node.type in _BEFORE_THE_PROGRAM or text_of(node).strip() in ("", "{", ";", "&&"):
            continue
        if node.type in _WHOLE_WORDS or not node.children:
            return text_of(node).strip().strip("'\"")
        pending += reversed(node.children)
    return ""


def is_runnable(command: str, more_tools: Collection[str] = ()) -> bool:
    """Whether it is a command, and not a criterion in prose."""
    word = program(command)
    tool = re.sub(r"^(python|pip)[\d.]+$", r"\1", word)
    return "/" in word or word in BUILTINS or tool in TOOLS or word in more_tools


def holds(command: str, kind: str) -> bool:
    """Whether it has a part of this kind in bash's grammar, such as a `pipeline`."""
    return any(node.type == kind for node in descendants(parse(command)))


def cannot_fail(command: str) -> bool:
    """Whether it exits 0 whatever the work is like, as `echo ok` and `pytest || true` do."""
    pending = [parse(command)]
    while pending:
        node = pending.pop()
        if node.type == "list" and any(child.type == "||" for child in node.children):
            pending.append(node.children[-1])
        elif node.type in ("program", "list", "subshell", "redirected_statement"):
            pending += node.named_children
        elif not _always_succeeds(node):
            return False
    return True


def _always_succeeds(node: Node) -> bool:
    if node.type != "command":
        return node.type in ("comment", "file_redirect")
    typed = text_of(node)
    return program(typed) in _ALWAYS_SUCCEED or typed.split() == ["exit", "0"]


def placeholder(command: str) -> str:
    """Returns the first `<placeholder>` that was never filled in, or ""."""
    found = _PLACEHOLDER.search(uncommented(command))
    return found[0] if found else ""
