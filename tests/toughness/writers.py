"""Every command that writes, with a project in which it has work to do."""

import shlex
import subprocess
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.board import boards
from tests.book import looks, readers
from tests.plan import plans
from tests.support import AXES, BETA, Project, chapter, outline, prose, small_book
from tests.team import designs as teams
from tests.tokens import designs, reviewers
from vellum.desks.book.prose.conflicts import markers
from vellum.desks.plan import questions
from vellum.desks.plan.history import AskedBy


class Writer(NamedTuple):
    line: str
    prepare: Callable[[Project], object] = lambda project: None
    start: Callable[..., Project] = small_book


def running(*lines):
    return lambda project: [project.ok(line) for line in lines]


def editing(edits):
    return lambda project: project.edit(edits)


def then(*steps):
    return lambda project: [step(project) for step in steps]


def git_init(project):
    subprocess.run(["git", "init", "-q", "--template="], cwd=project.root, check=True)


_DRAFT = "".join(f"# Chapter {n}\n\n{prose(n, 40)}\n\n" for n in (1, 2, 3))
_TYPO = editing({chapter(2): ("grey", "gray")})
_PASS = shlex.quote(readers.saying(f"---\nverdict: PASS\naxes: {AXES}\n---\nNotes."))
_READ = running(f"read run beta --command {_PASS}")
_SCENE = "\n* * *\n\nLater the tide turned.\n"
_SPEECH = "\n\n".join(f"“Hold {n},” said Corin. Corin nodded to Bram." for n in range(12))
_DEAD = editing(
    {"kb/characters/character-ada.md": ("alive\ndied-in: null", "deceased\ndied-in: 4")}
)
_OWED = '{"items": [{"id": "a", "chapter": 1, "status": "open"}]}'


def _answered(book):
    book.write(
        "answers.txt", book.read(readers.fill(book, readers.issue(book, "beta", "Sam")[2], 8))
    )


def _returned(book):
    book.write("back.md", book.read("draft.md").replace("grey", "green"))


def _in_conflict(book):
    mine, theirs, end = markers("back.docx")
    for number in (1, 2):
        book.append(chapter(number), f"\n{mine}\n\nRain.\n\n{theirs}\n\nMore rain.\n\n{end}\n")


_NOTED = running("notes add Slow")
_NOTE = "37f64b"
"""The id of that note, which depends only on what it says."""
_HEARD = then(_answered, running("read record beta --reader Sam answers.txt"))

BOOK = [
    Writer("init --title Ferry", start=Project),
    Writer("init --sample .", start=Project),
    Writer("import draft.md --into .", editing({"draft.md": _DRAFT}), Project),
    Writer(
        "import back.md --update",
        then(editing({"draft.md": _DRAFT}), running("import draft.md --into ."), _returned),
        Project,
    ),
    Writer("conflict pick --all --keep theirs", _in_conflict),
    Writer("export build --epub --docx"),
    Writer("outline new 6"),
    Writer("outline approve 5", editing({outline(5): ("approved: true", "approved: false")})),
    Writer("outline pivotal 2"),
    Writer(
        "chapter new 6",
        editing({outline(6): "---\nchapter: 6\napproved: true\n---\n1. She lands\n"}),
    ),
    Writer("chapter accept 5", running("chapter reopen 5")),
    Writer("chapter finalize --all", running("chapter reopen --all")),
    Writer("chapter reopen --all"),
    Writer("chapter insert 2"),
    Writer("chapter move 2 5", _READ),
    Writer("chapter remove 2"),
    Writer("chapter split 2 --at Later", lambda book: book.append(chapter(2), _SCENE)),
    Writer("chapter join 2"),
    Writer("chapter set 2 title=Ebb pov=Bram"),
    Writer("scene move 2 2 --to 4", lambda book: book.append(chapter(2), _SCENE)),
    Writer("chapter sync --write", lambda book: book.set_prose(2, _SPEECH)),
    Writer("undo", running("bible new promise Ring", "chapter move 2 4")),
    Writer("snapshot take first"),
    Writer("snapshot restore first", running("snapshot first", "chapter reopen --all")),
    Writer("wordcount --write --retarget", lambda book: book.append(chapter(1), "More.\n")),
    Writer("genre set mystery"),
    Writer("genre define mine --chapter-words 200-300 --dialogue 0-40% --scene-words 90-300"),
    Writer("bible suggest --write", lambda book: [book.set_prose(n, _SPEECH) for n in (1, 2)]),
    Writer("bible new promise Ring"),
    Writer("bible set character-bram status=unknown"),
    Writer("bible rename character-ada Nell --prose"),
    Writer("bible merge character-bram character-ada"),
    Writer("bible remove character-ada"),
    Writer("bible reindex"),
    Writer("style baseline 1-5"),
    Writer("dismiss continuity:character-ada --reason Ghost", _DEAD),
    Writer("read packet beta --reader Sam"),
    Writer("read packet beta --reader Sam --as docx"),
    Writer("read record beta --reader Sam answers.txt", _answered),
    Writer(f"read run beta --command {_PASS}"),
    Writer("read dispatch blind 4"),
    Writer("read carry beta --reason Typo", then(_READ, _TYPO)),
    Writer("read adopt beta", start=partial(small_book, is_adopted=False)),
    Writer("read restore beta", then(_READ, lambda book: book.path(BETA).unlink())),
    Writer("reader set-aside Sam --reason Kin", _HEARD),
    Writer("reader restore Sam", then(_HEARD, running("reader set-aside Sam --reason Kin"))),
    Writer("reader rename Sam Samuel", _HEARD),
    Writer("reader withdraw Sam", running("read packet beta --reader Sam")),
    Writer(
        "critique record critic 2 --from found.json --vouch", editing({"found.json": looks.FOUND})
    ),
    Writer("cold-read record reply.txt", looks.write_reply),
    Writer("cold-read triage CR-001 accepted-limitation --reason Meant", looks.sit),
    Writer("cold-read restart", looks.sit),
    Writer("notes add Slow --chapter 2"),
    Writer(f"notes done {_NOTE}", _NOTED),
    Writer(f"notes decline {_NOTE} --reason Meant", _NOTED),
    Writer(f"notes reopen {_NOTE}", then(_NOTED, running(f"notes done {_NOTE}"))),
    Writer("notes map", _NOTED),
    Writer("journal repair", then(_READ, editing({".vellum/journal/book.jsonl": ("PASS", "P")}))),
    Writer("state rebuild"),
    Writer("debt clear all", editing({"work/voice-debt.json": _OWED})),
    Writer("hooks install", editing({".claude/settings.json": '{"model": "mine"}\n'})),
    Writer("hooks install --git", git_init),
    Writer("hooks uninstall", then(git_init, running("hooks install", "hooks install --git"))),
    Writer("config set editor nano"),
    Writer("config unset editor", running("config set editor nano", "config set theme paper")),
]


def _design(root):
    studio = designs.Studio(root)
    studio.write_design()
    return studio


_START = f"tokens start {designs.FOLDER} --request Ferry"
_OPENED = running(_START)
_PROSPECTED = then(_OPENED, lambda studio: studio.pass_reviews(designs.PROSPECTS))
_JUDGED = then(_OPENED, lambda studio: studio.pass_reviews(designs.PROSPECTS + designs.JUDGES))
_REPORT = shlex.quote(readers.saying("Tide tables and enamel signs."))


def _page_answered(studio):
    studio.write("answers.txt", reviewers.message(reviewers.send(studio)))


def _deadlocked(studio):
    studio.pass_reviews(designs.PROSPECTS)
    for _ in range(3):
        studio.record(designs.FIDELITY, designs.receipt(designs.FIDELITY, "REJECT"))
        studio.revise()


def _changed(studio):
    studio.ok("tokens approve")
    studio.ok("tokens handoff --to css")
    studio.revise()
    studio.pass_reviews()


TOKENS = [
    Writer(f"tokens build {designs.TOKENS} --to css,ts --out built", start=_design),
    Writer(f"tokens preview {designs.TOKENS} --out built", start=_design),
    Writer(f"tokens import {designs.TOKENS} --out merged.json", start=_design),
    Writer(
        "tokens dismiss token.contrast-text:color.text.muted --reason Faint",
        editing({designs.TOKENS: ("#767676", "#eeeeee")}),
        _design,
    ),
    Writer("tokens start ferry --request Ferry", start=Project),
    Writer(
        f"tokens start --in-place {designs.TOKENS} --request Ferry --waive-prospects Old",
        start=_design,
    ),
    Writer("tokens waive --reason Old", _OPENED, _design),
    Writer(f"tokens run prospect --command {_REPORT}", _OPENED, _design),
    Writer(
        "tokens record vein-reader --reader Sam said.md",
        then(_OPENED, editing({"said.md": "Tide tables and enamel signs.\n"})),
        _design,
    ),
    Writer("tokens packet --reader Sam", _PROSPECTED, _design),
    Writer("tokens record answers.txt", then(_PROSPECTED, _page_answered), _design),
    Writer("tokens seal", then(_JUDGED, lambda s: s.append(designs.SPEC, "More.\n")), _design),
    Writer("tokens pause", _OPENED, _design),
    Writer("tokens continue --reason Close", then(_OPENED, _deadlocked), _design),
    Writer("tokens approve", _JUDGED, _design),
    Writer("tokens ship --yes", then(_JUDGED, _changed), _design),
    Writer("tokens decline", _JUDGED, _design),
    Writer("tokens handoff", then(_JUDGED, running("tokens approve")), _design),
    Writer(
        f"tokens handoff --forget {designs.OUT}",
        then(_JUDGED, running("tokens approve"), running("tokens handoff")),
        _design,
    ),
]


def _plan(root):
    shop = plans.Workshop(root)
    shop.write_plan()
    return shop


def _reviewed(shop):
    shop.write("said.md", plans.answer(shop.prompt(plans.COVERAGE)))


def _asked(shop):
    questions.note_question(shop.root, "1", AskedBy.TERMINAL)


def _rejected_thrice(shop):
    for _ in range(3):
        shop.review(plans.COVERAGE, "REJECT")
        shop.revise()


_PLANNED = running(f"plan start {plans.PLAN} --request Greet")
_CRITICISED = then(_PLANNED, lambda shop: shop.approve_as(*plans.CRITICS))
_CRITIC = shlex.quote(
    readers.python(
        "import re, sys; header = re.search(r'(?s)RECEIPT_VERSION: .*?DISPATCH_ID: .*?\\n', "
        f"sys.stdin.read())[0]; sys.stdout.buffer.write((header + {plans.body()!a}).encode())"
    )
)

PLAN = [
    Writer("plan start greeting --request Greet", start=Project),
    Writer("plan seal", then(_CRITICISED, lambda s: s.append(plans.PLAN, "More.\n")), _plan),
    Writer(f"plan dispatch {plans.COVERAGE}", _PLANNED, _plan),
    Writer(f"plan record {plans.COVERAGE} --reader Sam said.md", then(_PLANNED, _reviewed), _plan),
    Writer(f"plan run panel --command {_CRITIC}", _PLANNED, _plan),
    Writer("plan pause", then(_PLANNED, _asked), _plan),
    Writer("plan override-unverified 1 0", then(_PLANNED, _asked), _plan),
    Writer("plan continue --reason Close", then(_PLANNED, _rejected_thrice), _plan),
    Writer("plan approve", _CRITICISED, _plan),
    Writer("plan decline", _CRITICISED, _plan),
    Writer("plan handoff", then(_CRITICISED, running("plan approve")), _plan),
]

_WAIVED = "team approve --waive-lenses Known"
_EMITTED = running(_WAIVED, "team emit")
_LENS = shlex.quote(readers.saying("proposals: {}"))
_PINNED = editing({teams.DESIGN: ("worker:\n", "worker:\n  model: model-1\n")})
_BUILT = editing({"accepted.txt": "", "names.txt": ""})

TEAM = [
    Writer("team new room --archetype writers-room"),
    Writer(f"team run lenses --command {_LENS}", start=teams.Shop),
    Writer("team dispatch tasks", start=teams.Shop),
    Writer("team review --accept model-pin", _PINNED, teams.Shop),
    Writer(_WAIVED, start=teams.Shop),
    Writer("team emit", running(_WAIVED), teams.Shop),
    Writer("team promote name-check --yes", then(_EMITTED, _BUILT, teams.Shop.tick), teams.Shop),
    Writer("team gate listed", then(_EMITTED, _BUILT), teams.Shop),
]

_RIVAL = running("board add-idea Never --conflicts late")
_REWORDED = editing({f"{boards.HOME}/{boards.LATE}": ("chapter 9", "chapter 8")})

BOARD = [
    Writer("board init", start=Project),
    Writer("board add-source books Tides", start=boards.small_board),
    Writer("board add-idea Never --cites flood", start=boards.small_board),
    Writer("board archive late --reason Cut --yes", start=boards.small_board),
    Writer("board resolve never late --keep never --reason Cut --yes", _RIVAL, boards.small_board),
    Writer("board merge early late --reason One", start=boards.small_board),
    Writer("board log late --delta Sooner --reason Pace", _REWORDED, boards.small_board),
    Writer("board confirm late --reason Holds --yes", start=boards.small_board),
    Writer("board synced --reason Done --yes", _RIVAL, boards.small_board),
    Writer("board assemble --purpose Lore --requirements Short", running("board init"), Project),
    Writer("board index", _REWORDED, boards.small_board),
    Writer("board canvas", _REWORDED, boards.small_board),
]

WRITERS = BOOK + TOKENS + PLAN + TEAM + BOARD

READ_ONLY = """
    status, readiness, export verify, snapshot list, snapshot diff, genre list, genre show,
    ledger check, bible validate, bible links, knowledge, pack, prose check, style stats, read diff,
    provenance, findings, state check, gate outline, tokens check, tokens dispatch, tokens gate,
    tokens verify, tokens diff,
    plan check, plan graph, plan gate, plan log, team check, team discover, board check,
    board status, board styles, hooks check, doctor, debt list, rubric, explain, config get,
    scene list, completion, conflict list, reader list, read coverage, notes list, cold-read next,
    cold-read status, critique read, role
"""
