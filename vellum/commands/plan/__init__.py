"""`vellum plan`. The help lists its commands in the order in which they are named here."""

from vellum.commands.plan import files, runs

check, graph = files.check, files.graph
start, seal, run, dispatch, record = runs.start, runs.seal, runs.run, runs.dispatch, runs.record
gate, log, pause, continue_ = runs.gate, runs.log, runs.pause, runs.continue_
approve, decline, handoff = runs.approve, runs.decline, runs.handoff
override_unverified = runs.override_unverified
