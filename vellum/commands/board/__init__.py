"""`vellum board`. The help lists its commands in the order in which they are named here."""

from vellum.commands.board import looking, verbs

init = verbs.init
check = looking.check
status = looking.status
add_source = verbs.add_source
add_idea = verbs.add_idea
archive = verbs.archive
resolve = verbs.resolve
merge = verbs.merge
log = verbs.log
confirm = verbs.confirm
synced = verbs.synced
assemble = verbs.assemble
index = verbs.index
canvas = looking.canvas
styles = looking.styles
