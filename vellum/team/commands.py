"""What can be told of a command from its text alone."""

import re
from collections.abc import Collection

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
_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*+"|\\."""
_COMMENT = re.compile(rf"({_QUOTED})|(?<!\S)#.*")
_OPENING = re.compile(rf"(?:\s++|[!{{](?=\s)|\(|[A-Za-z_]\w*+=(?:{_QUOTED}|\$\([^)]*\)|\S)*+)*+")
_WORD = re.compile(rf"(?:{_QUOTED}|[^\s;&|<>()])+")
_PLACEHOLDER = re.compile(r"(?<!<)<[A-Za-z](?:[\w ./-]{0,60}\w)?>")
_JOINT = re.compile(rf"({_QUOTED})|&&|\|\||[;\n]")


def uncommented(command: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", command).strip()


def program(command: str) -> str:
    """The first word, after `!` and any `VAR=x`."""
    text = uncommented(command)
    opening = _OPENING.match(text)
    word = _WORD.match(text, opening.end() if opening else 0)
    return word[0].strip("'\"") if word else ""


def is_runnable(command: str, more_tools: Collection[str] = ()) -> bool:
    word = program(command)
    tool = re.sub(r"^(python|pip)[\d.]+$", r"\1", word)
    return "/" in word or word in BUILTINS or tool in TOOLS or word in more_tools


def steps(command: str) -> list[str]:
    """The commands that `&&`, `||`, `;` and line ends join."""
    marked = _JOINT.sub(lambda found: found[1] or "\0", uncommented(command).replace("\\\n", " "))
    return [step.strip() for step in marked.split("\0") if step.strip()]


def cannot_fail(command: str) -> bool:
    def succeeds(step: str) -> bool:
        trivial = program(step) in ("true", ":", "echo", "printf") and "|" not in step
        return trivial or step.split() == ["exit", "0"]

    excused = re.search(r"\|\|\s*(?:true|:|exit 0)\s*$", uncommented(command))
    return bool(excused) or all(map(succeeds, steps(command)))


def with_negations_enforced(command: str) -> str:
    """`set -e` overlooks a failing `! …` line that is not the last, so each is asked about."""

    def asked(found: re.Match[str]) -> str:
        return f"{found[0]}(exit $?)\n" if found[1] else found[0]

    line = rf"(?m)(^[ \t]*! (?:{_QUOTED}|[^'\"\\\n])*+(?<![|&])\n)|{_QUOTED}"
    return command if "<<" in command else re.sub(line, asked, command)


def placeholder(command: str) -> str:
    found = _PLACEHOLDER.search(uncommented(command))
    return found[0] if found else ""
