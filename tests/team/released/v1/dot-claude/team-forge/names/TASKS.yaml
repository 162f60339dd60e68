# Progress is kept here. The gates that run are the design's, not this copy of them.
schema_version: 1
shape: sequential-gated
tasks:
  - id: list-names
    output: "A list"
    depends_on: []
    blast_radius: low
    gate_set: [listed]
    dispatch: inline
    status: done
  - id: fix-chapters
    output: "Corrected text"
    depends_on: [list-names]
    blast_radius: high
    gate_set: [listed, spelling]
    dispatch: inline
    status: pending
gates:
  listed: "test -f names.txt"
  spelling: "grep -q Ada names.txt"
