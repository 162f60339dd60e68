"""Which of their arguments the common programs write to."""

import os
import re
from collections.abc import Callable

from vellum.agents.shell.effects import GitCall, ShellContext
from vellum.core.patterns import regex
from vellum.core.shell.arguments import Arguments, split
from vellum.core.shell.words import paths

_Handler = Callable[[ShellContext, list[str]], object]
"""Notes what one program would write, given its arguments."""
_SWAP = regex(
    r"""
    s ([/|\#]) (?! .* \b (?: status | accepted | final ) \b )    # not of a chapter's status
    (?: \\b )? [\w ,'’-]{3,200} (?: \\b )?                       # words, and no pattern
    \1 [^/|\#\n]* \1 [gIi]*                                      # s/grey/red/g
    """,
    re.VERBOSE,
)


def _tees(shell: ShellContext, words: list[str]) -> None:
    found = split(words)
    shell.write(found.operands, appends=found.has("-a", "--append"))


def _removes(shell: ShellContext, words: list[str]) -> None:
    shell.remove(split(words).operands)


def _rewrites(shell: ShellContext, words: list[str]) -> None:
    shell.write(split(words, ("-s", "--size", "-r", "-c", "--cmd")).operands)


def _touches(shell: ShellContext, words: list[str]) -> None:
    shell.write(split(words, ("-d", "-r", "-t")).operands, "", appends=True)


def _copies(shell: ShellContext, words: list[str]) -> list[str]:
    """Notes what `cp` or its like writes, and returns the sources."""
    found = split(words, ("-t", "--target-directory", "-m", "-S"))
    if folder := found.values("-t", "--target-directory"):
        shell.copy(found.operands, folder[0], into=True)
        return found.operands
    if len(found.operands) > 1:
        shell.copy(found.operands[:-1], found.operands[-1])
    return found.operands[:-1]


def _moves(shell: ShellContext, words: list[str]) -> None:
    shell.remove(_copies(shell, words))


def _syncs(shell: ShellContext, words: list[str]) -> None:
    found = split(words, ("-e", "--exclude", "--include"))
    if len(found.operands) > 1 and not found.has("-n", "--dry-run"):
        sources = [f"{word}." if word.endswith("/") else word for word in found.operands[:-1]]
        shell.copy(sources, found.operands[-1])


def _files_after_script(found: Arguments, *script_options: str) -> list[str]:
    """The operands that are files. The first is the script, unless an option gave that."""
    return found.operands if found.has(*script_options) else found.operands[1:]


def _edits_in_place(*script_options: str) -> _Handler:
    """Makes the handler for a program like `sed -i`, whose script comes in these options."""

    def edits(shell: ShellContext, words: list[str]) -> None:
        # BSD sed takes the backup suffix as a word of its own, and it is usually empty.
        found = split([word for word in words if word], script_options, attached="iMI")
        if found.has("-i", "--in-place"):
            scripts = found.values(*script_options) or found.operands[:1]
            # Only one script of each option is known, and `-n` drops what is not printed.
            is_all = sum(word.startswith(script_options) for word in words) < 2
            is_plain = is_all and not found.has("-n", "--quiet", "--silent")
            is_swap = is_plain and all(map(_SWAP.fullmatch, scripts))
            note = shell.swap_words if is_swap else shell.edit
            note(_files_after_script(found, *script_options))

    return edits


def _awk(shell: ShellContext, words: list[str]) -> None:
    found = split(words, ("-i", "--include", "-f", "-v", "-F"))
    if "inplace" in found.values("-i", "--include"):
        shell.edit(_files_after_script(found, "-f"))


def _outputs_to(*options: str) -> _Handler:
    return lambda shell, words: shell.write(split(words, options).values(*options))


def _dd(shell: ShellContext, words: list[str]) -> None:
    shell.write(word[3:] for word in words if word.startswith("of="))


def _patch(shell: ShellContext, words: list[str]) -> None:
    found = split(words, ("-i", "-o", "-p", "-d"))
    if not found.has("--dry-run"):
        shell.edit(found.values("-o") or found.operands[:1])


def _git(shell: ShellContext, words: list[str]) -> None:
    is_elsewhere = bool({"GIT_DIR", "GIT_WORK_TREE"} & shell.effects.assigned)
    while len(words) > 1 and words[0].startswith("-"):
        if words[0] == "-C":
            shell = shell._replace(cwd=os.path.join(shell.cwd, words[1]))
        is_elsewhere |= words[0].startswith(("--git-dir", "--work-tree"))
        words = words[2 if words[0] in ("-C", "-c", "--git-dir", "--work-tree") else 1 :]
    verb, *rest = words or [""]
    if verb in ("clean", "reset", "checkout", "restore", "switch", "stash", "init", "rm"):
        shell.effects.git_calls.append(GitCall(verb, rest, shell.cwd, shell.typed, is_elsewhere))
    found = split(rest, ("-s", "--source", "-b", "-B"))
    if verb in ("mv", "rm") and not found.has("--cached", "-n", "--dry-run"):
        handler = _moves if verb == "mv" else _removes
        handler(shell, rest)
    elif verb in ("checkout", "restore"):
        if found.has("--staged", "-S") and not found.has("--worktree", "-W"):
            return
        for word in found.operands:
            shell.edit(path for path in paths(word, shell.cwd) if os.path.isfile(path))


_SWITCHES = ("force", "recurse", "append", "nonewline", "passthru", "noclobber")


def _cmdlet(words: list[str]) -> Arguments:
    """PowerShell's arguments. Whatever `-Path` names comes first among the operands."""
    found = Arguments([], {})
    rest = iter(words)
    for word in rest:
        name = word[1:].lower()
        if not re.fullmatch(r"-[A-Za-z]+", word):
            found.operands.append(word)
        elif name in ("path", "literalpath", "filepath"):
            found.operands.insert(0, next(rest, ""))
        else:
            found.options[name] = "" if name in _SWITCHES else next(rest, "")
    return found


def _sets_content(shell: ShellContext, words: list[str]) -> None:
    found = _cmdlet(words)
    if found.options.get("itemtype", "").lower() != "directory":
        shell.write(found.operands[:1], appends=found.has("append"))


def _adds_content(shell: ShellContext, words: list[str]) -> None:
    shell.write(_cmdlet(words).operands[:1], appends=True)


def _as_cmdlet(
    act: _Handler,
) -> _Handler:
    """Adapts a handler to the PowerShell cmdlet that does the same."""

    def acts(shell: ShellContext, words: list[str]) -> object:
        found = _cmdlet(words)
        return act(shell, found.operands + found.values("destination"))

    return acts


def _each(names: str, act: _Handler) -> dict[str, _Handler]:
    return dict.fromkeys(names.split(), act)


PROGRAMS: dict[str, _Handler] = {
    **_each("rm unlink shred trash", _removes),
    **_each("truncate ed ex vi vim nvim nano dos2unix unix2dos", _rewrites),
    **_each("tee sponge", _tees),
    **_each("cp install ln", _copies),
    **_each("sed gsed", _edits_in_place("-e", "-f", "--expression", "--file")),
    **_each("perl ruby", _edits_in_place("-e", "-E")),
    **_each("awk gawk", _awk),
    **_each("sort curl pandoc iconv shuf", _outputs_to("-o", "--output")),
    "wget": _outputs_to("-O", "--output-document"),
    "touch": _touches,
    "mv": _moves,
    "rsync": _syncs,
    "dd": _dd,
    "patch": _patch,
    "git": _git,
    **_each("set-content clear-content out-file tee-object new-item", _sets_content),
    "add-content": _adds_content,
    **_each("remove-item del", _as_cmdlet(_removes)),
    **_each("copy-item copy", _as_cmdlet(_copies)),
    **_each("move-item move", _as_cmdlet(_moves)),
}
