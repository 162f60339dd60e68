"""Sound designs of each kind, and a project that holds one."""

import json
import shlex
import sys

from tests.book.readers import proving
from tests.support import Project

HUB = ".claude/team-forge/names"
DESIGN, CONTRACT = f"{HUB}/design.yaml", "docs/team-forge/names/contract.yaml"
STATUS, TASKS = f"{HUB}/tracker/status.json", f"{HUB}/TASKS.yaml"
DASHBOARD, MANIFEST = f"{HUB}/playground/dashboard.html", f"{HUB}/manifest.json"
DRAFT = f"{HUB}/skill-drafts/name-check/SKILL.md"
WORKER = ".claude/agents/names-worker.md"
JOURNAL = ".vellum/journal/team_names.jsonl"

FOREIGN_MANIFEST = '{"generator": "another tool"}'
CONTRACT_TEXT = """\
contract: 1
problem: {statement: Names drift between chapters.}
done_when:
  - {signal: One spelling per name, check: python tools/names.py exits 0}
lead_decides: [Fix spellings]
user_decides: [Rename anyone]
route: machinery
"""
_OPENING = f"""\
contract: ../../../{CONTRACT}
project:
  name: names
  display_name: Name pass
  target_repo: .
  domain: fiction
  brief: Align the spellings.
"""
_LEDGER = """\
worker:
  procedure: Edit, then run the gates
  skills: [proofreading]
ledger:
  state_shape:
    - {id: current_plan, type: string}
    - {id: plan_history, type: list}
    - {id: tasks, type: list}
    - {id: gate_results, type: list}
  events: [task_completed]
  dashboard: true
  dashboard_panels: [task_timeline, gate_matrix, recent_events]
"""
WORKFLOW = f"""\
archetype: workflow
shape: sequential-gated
{_OPENING}gates:
  listed: test -f names.txt
  spelling: grep -q Ada names.txt
tasks:
  - id: list-names
    output: A list
    depends_on: []
    blast_radius: low
    gate_set: [listed]
  - id: fix-chapters
    output: Corrected text
    depends_on: [list-names]
    blast_radius: high
    gate_set: [listed, spelling]
skill_gaps:
  - name: name-check
    kind: verification
    backing: spelling
    purpose: Finds two spellings of one name.
    trigger: Use when a name may be misspelt.
    spec: Compare each name with the list.
    acceptance: test -f accepted.txt
    consumers: [worker, lead]
{_LEDGER}"""
DRAIN = f"""\
archetype: workflow
shape: parallel-drain
{_OPENING}gates: {{spelling: grep -q Ada names.txt}}
queue: {{eligibility: Open queries, triage: By size, wave_size: 2, routes: [fix, park]}}
recurring: {{schedule: weekly, cycle_box: 1 hour, unattended: true, carry_over_state: status.json}}
{_LEDGER}"""
TEAM = f"""\
{_OPENING}milestones:
  - {{id: survey, name: Survey, output: A list, go_no_go: test -f names.txt, hard_dependencies: []}}
  - {{id: mend, name: Mend, output: Text, go_no_go: It reads well, hard_dependencies: [survey]}}
roster:
  - {{name: keeper, role: tracker, purpose: Keeps the ledger., skills: []}}
  - {{name: chief, role: orchestrator, purpose: Leads., skills: []}}
  - {{name: sage, role: advise, purpose: Advises., skills: [], model: opus}}
  - {{name: editor, role: work, purpose: Edits., skills: [proofreading]}}
  - {{name: checker, role: verify, purpose: Checks., skills: []}}
  - {{name: watcher, role: monitor, purpose: Watches., skills: []}}
rehydrate:
  durable_state: [notes.md]
  respawn_order: [keeper, advise, editor, checker, monitor]
tracking:
  state_shape: [{{id: current_milestone, type: string, source: editor}}]
  events_to_log: [milestone_completed]
  dashboard_panels: [milestone_timeline, team_roster_and_status, current_pointers, recent_events]
"""
_REVIEWER = """\
import json, os, pathlib, sys
here, lens = pathlib.Path(__file__).parent, os.environ["VELLUM_ROLE"]
prompt = sys.stdin.buffer.read()
(here / f"{lens}.prompt").write_bytes(prompt)
replies = json.loads((here / "replies.json").read_text())
print(replies.get(lens, "All is well.\\n```yaml\\nproposals: {}\\nissues: []\\n```"))
""" + proving("prompt")


class Shop(Project):
    def __init__(self, root, design=WORKFLOW):
        super().__init__(root)
        self.edit({DESIGN: design, CONTRACT: CONTRACT_TEXT})

    def approve(self):
        return self.ok("team approve --waive-lenses 'Read it myself'")

    def emit(self):
        self.approve()
        return {file["path"]: file["action"] for file in self.ok("team emit")["files"]}

    def refused(self, line, *more):
        """The rules for which a command did nothing."""
        before = self.snapshot()
        done = self.json(line, *more)
        assert (done.code, self.snapshot()) == (1, before), done.out
        return sorted({f["technique"] for f in done.findings if f["severity"] == "blocker"})

    def tick(self, draft=DRAFT):
        self.write(draft, self.read(draft).replace("- [ ]", "- [x]"))

    def reviewer(self, **replies):
        """The command of a stand-in for a model."""
        folder = self.root.parent / "reviewer"
        folder.mkdir(exist_ok=True)
        (folder / "replies.json").write_text(json.dumps(replies))
        (folder / "reviewer.py").write_text(_REVIEWER)
        return shlex.join([sys.executable, "-S", str(folder / "reviewer.py")])

    def run_lenses(self, **replies):
        return self.json("team run lenses --command", self.reviewer(**replies))

    def prompt(self, lens):
        return (self.root.parent / "reviewer" / f"{lens}.prompt").read_text(encoding="utf-8")
