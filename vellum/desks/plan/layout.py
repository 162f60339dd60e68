"""Where plans and their evidence are kept."""

from vellum.desks import registry

DESK = "plan"
PHASE = registry.PLAN_PHASE
PLANS = registry.PLANS
EVIDENCE = ".glm-hammer/evidence/critics"
HANDOFFS = "export/plans"
OVERRIDE_PHRASE = "glm-hammer override-unverified"
