"""`vellum tokens`. The help lists its commands in the order in which they are named here."""

from vellum.commands.tokens import changes, dismissing, files, people, runs, verifying

check = files.check
preview = files.preview
build = files.build
import_ = files.import_
dismiss = dismissing.dismiss
start = runs.start
waive = runs.waive
run = runs.run
dispatch = runs.dispatch
packet = people.packet
record = people.record
seal = runs.seal
gate = runs.gate
pause = runs.pause
continue_ = runs.continue_
approve = runs.approve
decline = runs.decline
handoff = runs.handoff
verify = verifying.verify
diff = changes.diff
ship = changes.ship
