"""Preflight: what in the repository's own hooks and settings would trip a team up."""

import re

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.rule import Fault, rule
from vellum.core.formats.field_reader import Said
from vellum.core.patterns import regex
from vellum.desks.team.design import TeamDesign
from vellum.desks.team.host_setup import HostSetup
from vellum.desks.team.layout import DESK
from vellum.desks.team.rules.faults import Faults, fault_at

ACCEPTED = {
    "formatter": "a hook reformats files after each edit, so read a file again before editing it.",
    "worktree": "a hook checks the main checkout's staged files, not a worktree's, so run its "
    "check yourself before a commit there.",
    "model-pin": "a model is pinned with no fallback, so stop and ask if it is unavailable.",
    "unreadable": "the host's settings could not be read, so its hooks were not checked.",
}
"""For each warning, the constraint that accepting it adds."""

_FORMATTER = regex(
    r"""
    (?<![\w-])
    (?: prettier | black | isort | yapf | autopep8 | gofmt | goimports | rustfmt | shfmt | dprint
      | clang-format | mdformat | stylua | swiftformat
      | (?:ruff|biome|dart|dotnet|mix) ["', ]+ format                                 # ruff format
      | (?:cargo|go|deno|terraform|make|just|run|yarn|pnpm) ["', ]+ (?:fmt|format)    # cargo fmt
      | (?:ruff|eslint|biome|stylelint)\b .{0,80}? --(?:fix|write)                    # eslint --fix
    )
    (?![\w-])
    (?!.*--check)   # With this, it only reports.
    """,
    re.VERBOSE,
)
_STAGED = regex(
    r"""
    \bgit\b .{0,80}? \bdiff(?:-index)?\b .{0,80}?   # git diff --name-only
    --(?:cached|staged)\b                           # --cached
    """,
    re.VERBOSE,
)
_CHOOSES_FOLDER = regex(
    r"""
      \bgit["', ]+-C\b              # git -C "$cwd"
    | (?<![\w-])(?:cd|pushd)\s      # cd "$cwd"
    | \bcwd\s*= | \bchdir\(         # run(…, cwd=folder), or os.chdir(folder)
    """,
    re.VERBOSE,
)
_BLOCKS = regex(
    r"""
      \bexit\W{1,2}[12]\b            # exit 2, or sys.exit(1)
    | \bdeny\b | \bblock(?:ed)?\b    # "decision": "block"
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ASKS_BRANCH = regex(r"(?i)branch|abbrev-ref|symbolic-ref")


def constraint(name: str) -> str:
    """Returns the constraint that accepting a warning adds to the design."""
    return f"Accepted preflight.{name}: {ACCEPTED[name]}"


def _is_accepted(design: TeamDesign, name: str) -> bool:
    return any(f"preflight.{name}" in each for each in design.constraints)


def _or_accept(name: str) -> str:
    return f"or accept it with `vellum team review --accept {name}`."


@rule("preflight.formatter", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def formatter(design: TeamDesign, host: HostSetup) -> Faults:
    """A PostToolUse hook runs a formatter.

    It rewrites a file after every edit, so an agent's next edit may no longer match, and a small
    change grows. Accepting the warning tells the agents so, under `constraints`.
    """
    if _is_accepted(design, "formatter"):
        return
    for hook in host.hooks:
        if hook.event == "PostToolUse" and (found := hook.find(_FORMATTER)):
            at, command = found
            issue = f"A hook runs `{command}` after an edit, which changes files under the agent."
            yield Fault(at.file, at, issue, f"Remove it, {_or_accept('formatter')}")


@rule("preflight.worktree", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def worktree(design: TeamDesign, host: HostSetup) -> Faults:
    """Workers use worktrees, and a hook reads the staged files with no `git -C` or `cd`.

    It would check the main checkout, and pass whatever a worker commits.
    """
    is_used = any(member.isolation == "worktree" for member in design.members)
    if not is_used or _is_accepted(design, "worktree"):
        return
    for hook in host.hooks:
        found = hook.find(_STAGED)
        if found and not hook.find(_CHOOSES_FOLDER):
            at, _ = found
            issue = "A hook reads the staged files of the main checkout, not a worker's worktree."
            fix = f"Give git `-C` and the event's `cwd`, {_or_accept('worktree')}"
            yield Fault(at.file, at, issue, fix)


@rule("preflight.model-pin", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def model_pin(design: TeamDesign, host: HostSetup) -> Faults:
    """The design or the host's settings name a full model id, and no fallback.

    The work stops when that model is retired. Use an alias such as `opus`, or give a
    `fallback_model` beside the `model` or at the top of the design.
    """
    keys = {key for each in host.settings for key, value in each.values.items() if value}
    has_fallback = design.top["fallback_model"] or keys & {"fallback_model", "fallbackModel"}
    if has_fallback or _is_accepted(design, "model-pin"):
        return
    models = [member.model for member in design.members if not member.node["fallback_model"]]
    models += [Said(str(each.values.get("model", "")), each.at("model")) for each in host.settings]
    for model in models:
        has_version = re.search(r"\d", model.partition("[")[0])  # `opus[1m]` is an alias.
        if has_version:
            fix = f"Use an alias, add a `fallback_model`, {_or_accept('model-pin')}"
            yield fault_at(model, f"The model {model} is pinned, with no fallback.", fix)


@rule("preflight.unreadable", DESK, Severity.WARNING, dismissible=False, prefix_keys=True)
def unreadable(design: TeamDesign, host: HostSetup) -> Faults:
    """A `.claude/settings*.json` cannot be read, so its hooks were not checked."""
    if _is_accepted(design, "unreadable"):
        return
    for problem in host.problems:
        at = Location(problem.file, problem.line)
        yield Fault(problem.file, at, f"{problem.cause} Its hooks were not checked.", problem.fix)


@rule("preflight.branch", DESK, Severity.BLOCKER, dismissible=False, prefix_keys=True)
def branch(design: TeamDesign, host: HostSetup) -> Faults:
    """The repository is on its default branch, and a hook blocks that branch by name.

    The team's first write or commit would be refused. Switch to a working branch.
    """
    guards = [hook for hook in host.hooks if hook.find(_ASKS_BRANCH) and hook.find(_BLOCKS)]
    name = host.default_branch_in_use if guards else ""
    if not name:
        return
    named = re.compile(
        rf"(?<![\w./-]){re.escape(name)}(?![\w(./-])"  # `main`, but not `main()` or `origin/main`
        rf"|refs/heads/{re.escape(name)}\b"
    )
    for hook in guards:
        if found := hook.find(named):
            at, _ = found
            issue = f"The repository is on {name}, and this hook blocks work there."
            fix = f"Run `git switch -c {design.branch or design.name}`."
            yield Fault(at.file, at, issue, fix)


ALL = (formatter, worktree, model_pin, unreadable, branch)
