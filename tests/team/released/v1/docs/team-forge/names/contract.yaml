contract: 1
problem: {statement: Names drift between chapters.}
done_when:
  - {signal: One spelling per name, check: python tools/names.py exits 0}
lead_decides: [Fix spellings]
user_decides: [Rename anyone]
route: machinery
