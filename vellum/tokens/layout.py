"""Where a design keeps its files. Every hook loads this, so it stays light."""

import os

DESK = "tokens"
DESIGNS = "docs/glm-hammer/design"
EVIDENCE = ".glm-hammer/evidence/design"
STATE = ".glm-hammer/state.json"
HANDOFFS = "export/tokens"
DRAFTS = "export/tokens-draft"

TOKENS = "tokens.json"
SPEC = "design-spec.md"
REFERENCES = "references.md"
CONFIG = "tokens.config.json"
REQUIRED = (TOKENS, SPEC, REFERENCES)
SEALED = (*REQUIRED, CONFIG)


def holds_design(folder: str | os.PathLike[str]) -> bool:
    if os.path.isdir(os.path.join(folder, DESIGNS)) or os.path.isfile(os.path.join(folder, STATE)):
        return True
    try:
        streams = os.listdir(os.path.join(folder, ".vellum", "journal"))
    except OSError:
        return False
    return any(name.startswith(f"{DESK}_") for name in streams)
