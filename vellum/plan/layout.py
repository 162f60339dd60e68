"""Where plans and their evidence are kept. Every hook loads this, so it stays light."""

import os

from vellum.marks import has_runs, state_mentions

DESK = "plan"
PHASE = "forge"
PLANS = "docs/glm-hammer/plans"
EVIDENCE = ".glm-hammer/evidence/critics"
HANDOFFS = "export/plans"
OVERRIDE_PHRASE = "glm-hammer override-unverified"


def holds_plan(folder: str | os.PathLike[str]) -> bool:
    return (
        os.path.isdir(os.path.join(folder, PLANS))
        or has_runs(folder, DESK)
        or state_mentions(folder, PHASE)
    )
