schema_version: 1
design_hash: ad093f982ffe7b64c241195a98f3e5a912f65a833978a69cee5a78f5419cc4e5
contract_hash: "14aeff9f64713c86ec6dca349028882398957d610bd50c74055da4e1ff22f04e"
proposals:
  worker.model: haiku
issues: []
