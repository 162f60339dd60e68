"""Rewrites a gate so that any step which fails ends it.

`bash -e` alone goes on after a failing `a && b` or `! a`, and overlooks everything inside the loop
of `for …; done && b`. So the status of each step is asked for after it.
"""

import re
import shlex
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from vellum.core.shell.syntax import descendants, parse, text_of

# It keeps the status for `$?`, and respects `set +e`. On one line, so that line numbers hold.
_PRELUDE = 'vellum_step() { case $1:$- in 0:*) ;; *e*) exit "$1";; esac; return "$1"; }; '
_STOP = "vellum_step $?"
# A function may be called as a condition. Only the shell knows, and it stops here unless it was.
_STOP_IN_FUNCTION = "(exit $?)"

_INNER_SHELLS = ("bash", "sh", "dash")

_BLOCKS = (
    *("program", "subshell", "compound_statement", "do_group"),
    *("if_statement", "elif_clause", "else_clause", "case_item"),
)
_JUDGED_WITHIN = (
    *("compound_statement", "if_statement", "elif_clause", "else_clause", "case_statement"),
    *("for_statement", "c_style_for_statement", "while_statement", "function_definition"),
)
_HOLDING_STEPS = (*_BLOCKS, *_JUDGED_WITHIN, "pipeline", "redirected_statement", "heredoc_redirect")
_KEYWORDS = ("{", "}", "do", "done", "then", "elif", "else", "fi", "esac")


def strict_script(command: str) -> str | None:
    """Returns the script to run under `-e`, or None if its steps cannot be told apart."""
    root = parse(command)
    if root.has_error or any(map(_is_misread_keyword, descendants(root))):
        is_one_step = ";" not in command and "\n" not in command.strip()
        return command if is_one_step else None
    source = root.text or b""
    try:
        stops = sorted(_stops(root, _STOP), reverse=True)
    except RecursionError:
        return None
    for start, end, text in stops:
        before, after = source[: start - root.start_byte], source[end - root.start_byte :]
        source = before + text.encode() + after
    return _PRELUDE + source.decode()


def _is_misread_keyword(node: Node) -> bool:
    """Whether the grammar took a keyword for a program, as in `! { a; }` and `time { a; }`."""
    return node.type == "command_name" and text_of(node) in _KEYWORDS


def _stops(node: Node, stop: str) -> Iterator[tuple[int, int, str]]:
    """Yields the edits within a node that must succeed: start byte, end byte and new text."""
    if node.type == "command":
        yield from _strict_inner_script(node)
    if node.type == "function_definition":
        stop = _STOP_IN_FUNCTION
    for part in _deciding_parts(node):
        yield from _stops(part, stop)
        if node.type in _BLOCKS and _needs_stop(part):
            last = [each for each in descendants(part) if each.type != "comment"][-1]
            separator = "\n" if last.type == "heredoc_end" else "; "
            yield last.end_byte, last.end_byte, separator + stop


def _strict_inner_script(command: Node) -> Iterator[tuple[int, int, str]]:
    """Holds the script of a `bash -c` to the gate's own rules."""
    shell = text_of(command.children[0]).rpartition("/")[2] if command.children else ""
    argument = _inner_script(command) if shell in _INNER_SHELLS else None
    if argument and (script := strict_script(text_of(argument)[1:-1])):
        options = "set -eo pipefail; " if shell == "bash" else "set -e; "
        yield argument.start_byte, argument.end_byte, shlex.quote(options + script)


def _inner_script(command: Node) -> Node | None:
    """Finds a script written out in full: `bash -c 'a && b'`, but not `bash -c "$steps"`."""
    for option, argument in pairwise(command.children[1:]):
        typed = text_of(option)
        if not re.fullmatch(r"-[a-z]+|pipefail", typed):
            return None
        is_plain = argument.type == "string" and set(text_of(argument)).isdisjoint("$`\\")
        if typed.endswith("c") and (is_plain or argument.type == "raw_string"):
            return argument
    return None


def _deciding_parts(node: Node) -> list[Node]:
    """Lists the parts whose failure is the gate's: no condition, and none that `||` covers."""
    children = [child for child in node.children if child.type != "comment"]
    kinds = [child.type for child in children]
    if node.type == "list":
        first, last = children[0], children[-1]
        must_succeed = _gives_up(last) if "||" in kinds else not _leaves(last)
        return [first, last] if must_succeed else [last]
    if node.type == "while_statement":
        return node.children_by_field_name("body")
    if node.type not in _HOLDING_STEPS or kinds[:1] == ["(("]:
        return []
    if node.type in ("if_statement", "elif_clause"):
        children = children[kinds.index("then") :]
    elif node.type == "case_item":
        children = children[kinds.index(")") :]
    return [child for child in children if child.is_named]


def _needs_stop(step: Node) -> bool:
    """Whether a check of its exit status should be written after this step."""
    following = step.next_named_sibling
    if following and "PIPESTATUS" in text_of(following):  # Any command between would reset it.
        return False
    if step.next_sibling and step.next_sibling.type == "&":
        return False
    if step.type == "redirected_statement":
        step = step.named_children[0]
    if step.type == "list":
        # In `grep -q TODO notes && exit 1`, the search is a condition.
        is_and = any(child.type == "&&" for child in step.children)
        return not (is_and and _leaves(step.children[-1]))
    return step.type not in _JUDGED_WITHIN or text_of(step).startswith("((")


def _last_words(step: Node) -> list[str]:
    """Returns the words of a command, or of the last one in braces."""
    while step.type == "compound_statement" and step.named_children:
        step = step.named_children[-1]
    return text_of(step).split() if step.type == "command" else []


def _gives_up(step: Node) -> bool:
    """Whether it ends the gate as a failure, as `{ echo Broken; exit 1; }` does."""
    words = _last_words(step)
    return len(words) == 2 and words[0] == "exit" and words[1].isdecimal() and words[1] != "0"


def _leaves(step: Node) -> bool:
    """Whether it jumps elsewhere, which makes what stands before its `&&` a condition."""
    return _gives_up(step) or _last_words(step)[:1] in (["continue"], ["break"], ["return"])
