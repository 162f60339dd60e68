"""Where a design keeps its files."""

from vellum.desks import registry

DESK = "tokens"
PHASE = registry.DESIGN_PHASE
DESIGNS = registry.DESIGNS
EVIDENCE = ".glm-hammer/evidence/design"
HANDOFFS = "export/tokens"
PACKETS = "export/tokens-review"
DRAFTS = "export/tokens-draft"

TOKENS = "tokens.json"
SPEC = "design-spec.md"
REFERENCES = "references.md"
CONFIG = "tokens.config.json"
REQUIRED = (TOKENS, SPEC, REFERENCES)
SEALED = (*REQUIRED, CONFIG)
