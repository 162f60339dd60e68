"""`vellum team`. The help lists its commands in the order in which they are named here."""

from vellum.commands.team import designing, releasing, reviewing

new, check, discover = designing.new, designing.check, designing.discover
run, dispatch = reviewing.run, reviewing.dispatch
review, approve = reviewing.review, reviewing.approve
emit, promote, gate = releasing.emit, releasing.promote, releasing.gate
