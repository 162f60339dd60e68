"""Where a design keeps its files. Every hook loads this, so it stays light."""

import os

from vellum.marks import has_runs, state_mentions

DESK = "tokens"
PHASE = "crucible"
DESIGNS = "docs/glm-hammer/design"
EVIDENCE = ".glm-hammer/evidence/design"
HANDOFFS = "export/tokens"
DRAFTS = "export/tokens-draft"

TOKENS = "tokens.json"
SPEC = "design-spec.md"
REFERENCES = "references.md"
CONFIG = "tokens.config.json"
REQUIRED = (TOKENS, SPEC, REFERENCES)
SEALED = (*REQUIRED, CONFIG)


def holds_design(folder: str | os.PathLike[str]) -> bool:
    return (
        os.path.isdir(os.path.join(folder, DESIGNS))
        or has_runs(folder, DESK)
        or state_mentions(folder, PHASE, "design")
    )
