"""The text of a new plan."""

from collections.abc import Sequence

from vellum.desks.plan.rules.grammar import FINAL

_TEXT = """\
# Plan: {title}

**Goal:** <!-- one sentence -->

**Architecture:** <!-- the approach, in two or three sentences -->

**Tech Stack:** <!-- languages, libraries, tools -->

**Work Scope:** <!-- what is in, and what is out -->
{inputs}
## Verification Strategy

**Level:** <!-- e2e, integration, test-suite or build-only -->

**Command:** <!-- in backticks -->

**What passing proves:**

### Task 1: Name the task

**Goal:**

**Dependencies:** None

**Files:**
<!-- One bullet a file, as in: - Create: `src/app.py`. Or Modify, Test or Delete. -->

**Acceptance Criteria:**
- [ ]

**Step 1:**

### Task 2: {final}

**Goal:** The whole plan is shown to work.

**Dependencies:** Task 1

**Files:**

**Acceptance Criteria:**
- [ ] The Verification Strategy's command passes.

**Step 1:** Run the Verification Strategy's command.
"""


def scaffold(name: str, design: Sequence[str]) -> str:
    """Returns the text of a new plan, which cites the design's files if it has a design.

    `name` is the file's, with its date and without its ending.
    """
    cited = "".join(f"- `{path}`\n" for path in design)
    inputs = f"\n## Design inputs\n\n{cited}" if design else ""
    title = name.lstrip("0123456789-").replace("-", " ") or name
    return _TEXT.format(title=title, inputs=inputs, final=FINAL)
