"""`vellum tokens`. The help lists its commands in the order in which they are named here."""

from vellum.commands.tokens import files, runs

check, preview, build, import_ = files.check, files.preview, files.build, files.import_
start, run, dispatch, record, seal = runs.start, runs.run, runs.dispatch, runs.record, runs.seal
gate, pause, continue_ = runs.gate, runs.pause, runs.continue_
approve, decline, handoff = runs.approve, runs.decline, runs.handoff
