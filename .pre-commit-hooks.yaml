- id: vellum
  name: vellum
  description: Check the ledger, the journal and the blind gate before a commit.
  entry: vellum hooks check
  language: python
  pass_filenames: false
  always_run: true
