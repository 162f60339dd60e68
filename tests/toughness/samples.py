"""A project for each desk that holds every kind of file which the desk reads."""

import json
import os
from collections.abc import Callable
from typing import NamedTuple

from tests.board import boards
from tests.book import readers
from tests.plan import plans
from tests.support import REPO, chapter, outline, prose, small_book
from tests.team import designs as teams
from tests.tokens import designs, systems
from tests.tokens.designs import token

SETTINGS = "settings.toml"


class Sample(NamedTuple):
    build: Callable
    checks: tuple[str, ...]
    """Commands that write nothing."""
    actions: tuple[str, ...]
    edited: tuple[str, ...]
    """Files that an agent writes."""
    gate: str
    """A gate that is shut for want of a verdict, and that no damage to one file may open."""


def _entry(book, kind, name, *fields):
    book.ok(f"bible new {kind} {name}", *fields)


def _book(root):
    book = small_book(root)
    book.write(SETTINGS, 'theme = "dark"\n[readers.local]\ncommand = ["llm"]\ntimeout = 60\n')
    book.ok("init")
    book.replace(
        "kb/story.md", "---\n", "---\nword-goal: 9000\ndeadline: 2099-01-01\ngenre: cosy\n"
    )
    book.replace("kb/story.md", "---\n", "---\ncontact: {email: a@example.org}\nlanguage: en\n")
    book.ok("genre define cosy --chapter-words 100-900 --dialogue 0-60% --scene-words 50-900")
    _entry(book, "promise", "Rope", "status=planted", "planted-in=2", "reinforced=3,4")
    _entry(book, "question", "Why", "raised-in=2")
    _entry(book, "knowledge", "Well", "holders=character-ada:2:knows", "statement=Dry")
    _entry(book, "prop", "Ring", "owner=character-ada", "introduced-in=1", "history+=2:Found")
    book.append("kb/clock.md", "| tide | ch 1 | the quay | dusk | 4 |\n")
    book.write("kb/vocab.md", "- Withernby\n")
    book.write("kb/styles/avoid.txt", "# Mine\na testament to\nshiver down * spine\n")
    book.write("manuscript/front-matter/01-note.md", "---\ntitle: Note\n---\nFor *Mira*.\n")
    marked_up = "“Go,” said Ada.[^1] <!-- why? -->\n\n* * *\n\n> A *letter*.\n\n[^1]: Low tide."
    book.set_prose(2, f"{prose(2, 23)}\n\n{marked_up}")
    book.ok("wordcount --write")
    book.ok("style baseline 1-5")
    book.write(
        "work/cold-reads/2026-01/issues.md",
        'CR-001 | 3:4 | MAJOR | PLOT | "boats" | Why?\nCR-001 | triage | fixed | Said why.\n',
    )
    where = {"file": chapter(3), "line": 14, "quote": "the grey boats"}
    finding = {"audit": "prose", "technique": "echo", "severity": "warning", "location": where}
    finding |= {"issue": "It repeats.", "fix": "Vary it.", "key": "craft:echo"}
    book.write("work/critique-reports/line.json", json.dumps([finding]))
    book.write("work/critique-reports/voice.jsonl", json.dumps(finding) + "\n")
    book.write("work/critique-reports/plot.md", f"```json\n{json.dumps(finding)}\n```\n")
    item = {"id": "v1", "status": "open", "type": "echo", "chapter": 3, "line": 9, "match": "grey"}
    book.write("work/voice-debt.json", json.dumps({"schema_version": 1, "items": [item]}))
    book.ok("dismiss craft:echo --reason Meant.")
    book.ok("notes add Which? --quote 3x7")
    book.ok("snapshot first")
    book.ok("chapter move 5 3")
    readers.run(book, "blind 5", "ENGAGED")
    readers.run(book, "beta", "PASS")
    for path in book.ok("export build --epub --docx")["written"]:
        if path.endswith((".epub", ".docx")):
            book.write(f"sent/draft{path[-5:]}", book.path(path).read_bytes())
    readers.answer(book, "beta", "Ann", 2)
    form = readers.fill(book, readers.issue(book, "blind 2", "Sam")[2], 8, verdict="ENGAGED")
    os.replace(book.path(form), book.path("answers.md"))
    book.write("draft.md", "# Chapter 1\n\nShe *left*.\n\n# Chapter 2: Ash\n\nHe stayed.\n")
    book.write("draft.txt", "THE FERRY\n\nCHAPTER I\n\nShe left.\n\nCHAPTER II\n\nHe stayed.\n")
    book.write(".claude/settings.json", '{"permissions": {"allow": ["Read"]}}\n')
    book.ok("hooks install")
    book.ok("state rebuild")
    return book


def _loose_tokens():
    """Every type of token, and every kind of reference."""
    size, ink = {"value": 1, "unit": "rem"}, {"colorSpace": "oklch", "components": [0.3, 0.1, 250]}
    shadow = {"color": "{ink}", **dict.fromkeys(("offsetX", "offsetY", "blur", "spread"), "{gap}")}
    font = {"fontFamily": ["Inter", "serif"], "fontSize": "{gap}", "fontWeight": "bold"}
    timing = {"duration": "{slow}", "delay": "0ms", "timingFunction": [0.4, 0, 0.2, 1]}
    dashes = {"dashArray": ["{gap}", "2px"], "lineCap": "round"}
    return designs.nested(
        designs.BASE
        | {
            "ink": token("color", ink | {"alpha": 0.9, "hex": "#1b2a33"}, description="Ink."),
            "wash": token("color", "rgba({ink}, 50%)", deprecated="Use ink."),
            "gap": token("dimension", size),
            "wide": token("dimension", "{gap} * 2"),
            "same": {"$ref": "#/gap"},
            "hue": token("number", {"$ref": "#/ink/$value/components/2"}),
            "slow": token("duration", {"value": 2, "unit": "s"}),
            "lift": token("shadow", [shadow, shadow | {"inset": True}]),
            "body": token("typography", font | {"letterSpacing": "1px", "lineHeight": 1.5}),
            "edge": token("border", {"color": "{ink}", "width": "1px", "style": dashes}),
            "fade": token("transition", timing),
            "dusk": token("gradient", [{"color": "{ink}", "position": 0}]),
            "card": {"$type": "dimension", "$root": {"$value": "2px"}, "pad": {"value": 4}},
            "panel": {"$extends": "{card}"},
        }
    )


def _design(root):
    studio = designs.Studio(root)
    studio.write_design()
    config = {"schema_version": 1, "roles": {"accent": "color.accent"}}
    config["pairs"] = {"color.link": "color.surface.default"}
    sets = {name: designs.nested(designs.BASE) for name in ("day", "night")}
    themes = [{"name": n, "group": "mode", "selectedTokenSets": {n: "enabled"}} for n in sets]
    themed = sets | {"$themes": themes, "$metadata": {"tokenSetOrder": list(sets)}}
    studio.write(designs.CONFIG, json.dumps(config))
    studio.write("loose/all.json", json.dumps(_loose_tokens(), indent=1))
    studio.write("themed/sets.json", json.dumps(themed, indent=1))
    systems.write(studio, systems.RESOLVED, "resolved")
    systems.write(studio, systems.STUDIO, "studio")
    systems.write(studio, systems.FIGMA, "figma")
    systems.write(studio, {"inks.json5": systems.JSON5, "modes.json": systems.MODES}, "modes")
    studio.write("said/review.md", designs.receipt(designs.RIGOR))
    studio.ok(f"tokens start {designs.FOLDER} --request Ferry")
    studio.pass_reviews(designs.PROSPECTS)
    studio.record(designs.FIDELITY, designs.receipt(designs.FIDELITY, "REJECT"))
    studio.revise()
    studio.pass_reviews((designs.FIDELITY, designs.HARMONY))
    return studio


def _plan(root):
    shop = plans.Workshop(root)
    shop.write_plan()
    shop.write("loose/plan.md", plans.TEXT)
    shop.ok(f"plan start {plans.PLAN} --request Greet")
    shop.review(plans.COVERAGE, "REJECT")
    shop.revise()
    shop.approve_as(plans.FEASIBILITY, plans.INTEGRATION)
    shop.write("said/review.md", plans.answer(shop.prompt(plans.COVERAGE)))
    return shop


_CHART = """```mermaid
flowchart LR
  subgraph town [The town]
    a["Flood"] -->|then| b{Wall?} -.-> c((Sea))
  end
  b --- d & a
  click a "../ideas/early.md"
```
"""


def _board(root):
    desk = boards.small_board(root)
    desk.add(boards.BIBLE, f"\n{_CHART}\n| a | b |\n|---|---|\n| [[early]] | ![a](a.png) |\n")
    desk.put({"output/a.png": b"\x89PNG\r\n\x1a\n"})
    desk.write(
        "mine.css", (REPO / "vellum/desks/board/canvas/styles/swiss/canvas.css").read_bytes()
    )
    desk.ok("board add-idea Never --conflicts late --cites flood --tag plot")
    desk.ok("board add-idea Maybe")
    desk.ok("board archive maybe --reason Cut --yes")
    broken = {"ideas/lost.md": boards.idea("lost", "[[gone]]"), "output/a.md": "[b](b.md)"}
    desk.edit({f"docs/other/{path}": text for path, text in broken.items()})
    desk.edit({f"docs/other/{path}": "# A\n" for path in ("logs.md", "sources/books/a.md")})
    return desk


def _team(root):
    """A workflow that is emitted, a team that was rejected, and gates to discover."""
    shop = teams.Shop(root)
    shop.run_lenses(tasks="proposals: {worker.procedure: Read first}\nissues: [Too long.]")
    shop.emit()
    shop.write("crew.yaml", teams.TEAM.replace("name: names", "name: crew").replace("../", ""))
    shop.write("drain.yaml", teams.DRAIN.replace("name: names", "name: drain").replace("../", ""))
    shop.ok("team approve crew.yaml --reject Large")
    shop.edit(
        {
            "Makefile": "test: lint\n\tpytest\nlint:\n\t./lint.sh\n",
            "package.json": '{"scripts": {"test": "jest"}}',
            "pyproject.toml": '[tool.mypy]\nfiles = ["."]\n',
            ".github/workflows/ci.yml": "jobs:\n  a:\n    steps:\n    - run: |\n        tox -q\n",
            ".claude/agents/proof.md": "---\nname: proof\ndescription: Mends fiction.\n---\n",
        }
    )
    return shop


_FORMATS = "css,scss,ts,js,json,tailwind,textual,dtcg"
_LOOSE = ("loose/all.json", "themed/sets.json", "resolved", "studio", "figma", "modes")

SAMPLES = {
    "book": Sample(
        _book,
        checks=(
            *("status", "state check 6", "gate outline 3", "wordcount", "provenance", "findings"),
            *("bible links", "bible suggest", "knowledge Ada --as-of 4", "pack chapter-03"),
            *(
                "prose check",
                "style stats 2 --baseline",
                "dismiss --list",
                "debt list",
                "genre list",
            ),
            *("read diff beta", "export verify export", "snapshot diff first", "snapshot list"),
            *("config get", "hooks check", "chapter remove 2 --dry-run", "notes list --all"),
        ),
        actions=(
            *("state rebuild", "wordcount --write --retarget", "bible reindex", "journal repair"),
            *("chapter finalize --all", "chapter reopen 2", "chapter new", "outline pivotal 2"),
            *("chapter insert 2", "chapter sync 2 --write", "debt clear all", "snapshot now"),
            *("bible set prop-ring history+=3:Lost", "bible set promise-rope reinforced+=5"),
            *("read record blind 2 --reader Sam answers.md", "read packet beta --reader Jo"),
            *("read restore beta", "read carry beta --reason Typos.", "read adopt blind 5"),
            *(
                "export build --draft --epub --docx",
                "dismiss craft:echo --undo",
                "style baseline 1-5",
            ),
            *("snapshot restore first 2", "genre define cosy --from .", "genre set horror"),
            *("config set readers.local.timeout 9", "hooks install", "hooks uninstall"),
            *("import draft.md --into new", "import draft.txt --into new"),
            *("import sent/draft.docx --into new", "import sent/draft.epub --into new"),
        ),
        edited=(chapter(2), chapter(6), outline(2), "work/critique-reports/readiness-report.md"),
        gate="readiness",
    ),
    "tokens": Sample(
        _design,
        checks=("status", "provenance", "tokens check", *(f"tokens check {f}" for f in _LOOSE)),
        actions=(
            *(f"tokens build {file} --to {_FORMATS} --out built" for file in ("", *_LOOSE)),
            *(f"tokens preview {file} --out shown" for file in ("", *_LOOSE)),
            *("tokens import loose/all.json --out strict.json", "tokens pause"),
            *("tokens record rigor-critic --reader Sam said/review.md", "tokens approve"),
            *("tokens handoff", "tokens seal"),
        ),
        edited=(designs.TOKENS, designs.SPEC),
        gate="tokens gate",
    ),
    "plan": Sample(
        _plan,
        checks=("status", "provenance", "plan log", "plan graph", "plan check loose/plan.md"),
        actions=(
            *("plan record coverage-critic --reader Sam said/review.md", "plan approve"),
            *("plan handoff", "plan seal", "plan start loose/plan.md --request Again"),
        ),
        edited=(plans.PLAN,),
        gate="plan gate",
    ),
    "board": Sample(
        _board,
        checks=("board check", "board status", "status"),
        actions=(
            *("board index", "board canvas", "board canvas --css mine.css --out a.html"),
            *("board add-idea Soon --cites flood", "board log late --delta Sooner --reason Pace"),
            "board resolve never late --keep never --reason Cut --yes",
            *("board merge early never --reason One", "board synced --reason Done --yes"),
        ),
        edited=(f"{boards.HOME}/{boards.EARLY}", boards.LOGS),
        gate="board check docs/other",
    ),
    "team": Sample(
        _team,
        checks=("status", "team discover names", "team review names", "team check drain.yaml"),
        # No `team gate`, which would run a damaged command.
        actions=tuple(
            f"team {verb}"
            for team in ("names", "crew.yaml", "drain.yaml")
            for verb in (f"approve {team} --waive-lenses Known", f"emit {team}")
        ),
        edited=(teams.DESIGN, teams.WORKER),
        gate="team emit crew.yaml --dry-run",
    ),
}
