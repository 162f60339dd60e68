"""Parses bash, with tree-sitter."""

import re
from collections.abc import Iterator
from itertools import pairwise

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from vellum.core.patterns import regex

_BASH = Language(tree_sitter_bash.language())
_ON_ONE_LINE = ("command", "declaration_command", "unset_command", "file_redirect")
_LINE_END = regex(
    rb"""
    (?: [ \t] | \\\n )*+    # blanks, and lines that a backslash continues
    (?: \#.* )?             # a comment
    \n
    """,
    re.VERBOSE,
)
_MOST_PASSES = 20


def parse(script: str) -> Node:
    """The script's tree. Its text may have gained a `;` at the end of a line."""
    source = script.encode(errors="replace")
    for _ in range(_MOST_PASSES):
        root = Parser(_BASH).parse(source).root_node
        overruns = sorted(set(_overruns(root, source)), reverse=True)
        if not overruns:
            break
        for end in overruns:
            source = source[:end] + b";" + source[end:]
    return root


def _overruns(root: Node, source: bytes) -> Iterator[int]:
    """Where a command ends with its line, but the grammar takes the next line for arguments.

    It does so after `a | b | c`, and before a line that starts with a backslash.
    """
    if b"\n" not in source:
        return
    for node in descendants(root):
        if node.type in _ON_ONE_LINE:
            words = (child for child in node.children if child.type != "comment")
            for word, _ in pairwise(words):
                if _LINE_END.match(source, word.end_byte):
                    yield word.end_byte


def descendants(root: Node) -> Iterator[Node]:
    """A node and all below it, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace").replace("\0", "")
