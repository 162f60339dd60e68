archetype: workflow
shape: sequential-gated
contract: ../../../docs/team-forge/names/contract.yaml
project:
  name: names
  display_name: Name pass
  target_repo: .
  domain: fiction
  brief: Align the spellings.
gates:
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
