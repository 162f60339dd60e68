"""`vellum plan`. The help lists its commands in the order in which they are named here."""

from vellum.commands.plan import files, runs

check = files.check
graph = files.graph
start = runs.start
seal = runs.seal
run = runs.run
dispatch = runs.dispatch
record = runs.record
gate = runs.gate
log = runs.log
pause = runs.pause
continue_ = runs.continue_
approve = runs.approve
decline = runs.decline
handoff = runs.handoff
override_unverified = runs.override_unverified
