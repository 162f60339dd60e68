"""Where plans and their evidence are kept."""

from vellum import marks

DESK = "plan"
PHASE = marks.PLAN_PHASE
PLANS = marks.PLANS
EVIDENCE = ".glm-hammer/evidence/critics"
HANDOFFS = "export/plans"
OVERRIDE_PHRASE = "glm-hammer override-unverified"
