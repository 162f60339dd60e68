"""`vellum team`. The help lists its commands in the order in which they are named here."""

from vellum.commands.team import designing, releasing, reviewing

new = designing.new
check = designing.check
discover = designing.discover
run = reviewing.run
dispatch = reviewing.dispatch
review = reviewing.review
approve = reviewing.approve
emit = releasing.emit
promote = releasing.promote
gate = releasing.gate
