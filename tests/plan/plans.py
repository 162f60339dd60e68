"""A small plan, its receipts, and a reader that gives them. All of it is model-written."""

import re
import shlex
import sys

from tests.book.readers import proving
from tests.tokens.designs import Studio, receipt

NAME = "2027-01-06-greeting"
PLAN = f"docs/glm-hammer/plans/{NAME}.md"
OUT = f"export/plans/{NAME}"
REQUEST = "Greet the visitor by name."
FEASIBILITY, INTEGRATION, COVERAGE = CRITICS = tuple(
    f"{name}-critic" for name in ("feasibility", "integration", "coverage")
)

TEXT = """\
# Plan: greeting
**Goal:** The site greets a visitor by name.
**Architecture:** One function, called from the page.
**Tech Stack:** Python, pytest
**Work Scope:** In: the greeting. Out: translations.
## Verification Strategy
**Level:** test-suite
**Command:** `pytest -q`
**What passing proves:** Ada is greeted as Ada.

### Task 1: Write the greeting
**Goal:** There is a greeting.
**Dependencies:** None
**Files:**
- Create: `src/greet.py`
**Acceptance Criteria:**
- [ ] `greet("Ada")` is `Hello, Ada`.
**Step 1:** Write `greet`.
**Step 2:** Call it once by hand.

### Task 2: Make room on the page
**Goal:** The page has a slot.
**Dependencies:** None
**Files:**
- Modify: `app.py`
**Acceptance Criteria:**
- [ ] The page holds `<p id="hello">`.
**Step 1:** Add the paragraph.

### Task 3: Final Verification
**Goal:** The suite passes.
**Dependencies:** Task 1, Task 2
**Files:**
- Test: `src/greet.py`
**Acceptance Criteria:**
- [ ] No test fails.
**Step 1:** Run `pytest -q`.
"""


def changed(*edits):
    """The plan, with the first of each old text replaced by the new one after it."""
    text = TEXT
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def evidence(role, round_number=1):
    return f".glm-hammer/evidence/critics/round-{round_number}/{role}.md"


_HEADER = r"(?s)RECEIPT_VERSION: .*?DISPATCH_ID: \S+\n"


def body(verdict="APPROVE"):
    return receipt("critic", verdict)


def answer(prompt, verdict="APPROVE"):
    return re.search(_HEADER, prompt)[0] + body(verdict)


def with_line(text, key, value):
    return re.sub(rf"(?m)^{key}: .*$", f"{key}: {value}", text, count=1)


_CRITIC = f"""\
import os, re, sys
path = os.path.join(sys.argv[1], os.environ["VELLUM_ROLE"])
prompt = sys.stdin.buffer.read()
open(path + ".prompt", "wb").write(prompt)
header = re.search({_HEADER.encode()!r}, prompt)[0]
sys.stdout.buffer.write(open(path + ".reply", "rb").read().replace(b"HEADER", header))
{proving("prompt")}
"""


class Workshop(Studio):
    """A repository with a plan. It can hold a design too."""

    DESK = "plan"

    def __init__(self, root):
        super().__init__(root)
        self.critic = shlex.join([sys.executable, "-S", "-c", _CRITIC, str(self.desk.root)])

    def write_plan(self):
        self.write("app.py", "PAGE = ''\n")
        self.write(PLAN, TEXT)

    def critics_will_say(self, replies=None):
        """In a reply, HEADER stands for the lines that the prompt gives."""
        for role in CRITICS:
            self.desk.write(f"{role}.reply", (replies or {}).get(role, f"HEADER{body()}"))

    def panel(self, replies=None):
        self.critics_will_say(replies)
        return self.json("plan run panel --command", self.critic)

    def prompt(self, role):
        return self.ok(f"plan dispatch {role}")["prompt"]

    def file(self, role, text):
        self.desk.write("review.md", text)
        return self.json(f"plan record {role} --reader Sam", self.desk.path("review.md"))

    def review(self, role, verdict="APPROVE"):
        return self.file(role, answer(self.prompt(role), verdict))

    def approve_as(self, *roles):
        for role in roles:
            done = self.review(role)
            assert done.code == 0, done.out

    def revise(self):
        self.append(PLAN, "Revised.\n")
        self.ok("plan seal")
