"""`vellum board`. The help lists its commands in the order in which they are named here."""

from vellum.commands.board import looking, verbs

init, check, status = verbs.init, looking.check, looking.status
add_source, add_idea, archive = verbs.add_source, verbs.add_idea, verbs.archive
resolve, merge, log, synced = verbs.resolve, verbs.merge, verbs.log, verbs.synced
assemble, index, canvas, styles = verbs.assemble, verbs.index, looking.canvas, looking.styles
