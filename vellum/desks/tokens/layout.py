"""Where a design keeps its files."""

from vellum import marks

DESK = "tokens"
PHASE = marks.DESIGN_PHASE
DESIGNS = marks.DESIGNS
EVIDENCE = ".glm-hammer/evidence/design"
HANDOFFS = "export/tokens"
DRAFTS = "export/tokens-draft"

TOKENS = "tokens.json"
SPEC = "design-spec.md"
REFERENCES = "references.md"
CONFIG = "tokens.config.json"
REQUIRED = (TOKENS, SPEC, REFERENCES)
SEALED = (*REQUIRED, CONFIG)
