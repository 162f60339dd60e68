"""Reports the sets that a resolver declares and then leaves out of its order."""

from collections.abc import Sequence

from vellum.core.checks.finding import Finding, Severity
from vellum.core.wording import counted
from vellum.desks.tokens.model import Theme
from vellum.desks.tokens.read import notation
from vellum.desks.tokens.read.file_rules import token_resolver
from vellum.desks.tokens.read.groups import GroupMerger
from vellum.desks.tokens.read.notation import Flaws
from vellum.desks.tokens.read.stacks import LeftOut
from vellum.desks.tokens.read.tree import WrittenToken


def report_left_out(part: LeftOut, themes: Sequence[Theme], flaws: Flaws) -> list[Theme]:
    """Adds the finding. Returns the themes without the broken aliases that it accounts for."""
    held = {
        ".".join(path)
        for tree in part.trees
        for path, node in GroupMerger(flaws).walk(tree)
        if isinstance(node, WrittenToken)
    }
    missed = {f: name for t in themes for f in t.findings if (name := _missing(f)) in held}
    issue = f"The resolver declares {part.name}, but leaves it out of `resolutionOrder`, so "
    fix = f'Add {{"$ref": "#/{part.name}"}} to `resolutionOrder`'
    if not missed:
        issue += "its tokens are neither checked nor exported."
        flaws.add(token_resolver, part.name, part.place, issue, f"{fix}.", Severity.WARNING)
        return list(themes)
    broken = {finding.location.quote for finding in missed}
    issue += (
        f"no theme has its tokens. That breaks {counted(len(broken), 'token')}: "
        f"{next(iter(missed)).location.quote} refers to {next(iter(missed.values()))}, which is "
        "defined there."
    )
    flaws.add(token_resolver, part.name, part.place, issue, f"{fix}.")
    return [t._replace(findings=tuple(f for f in t.findings if f not in missed)) for t in themes]


def _missing(finding: Finding) -> str:
    """The name that a broken alias refers to, or nothing for any other finding."""
    if finding.technique != notation.token_alias.id:
        return ""
    return finding.issue.partition(" refers to ")[2].rpartition(", which does not exist")[0]
