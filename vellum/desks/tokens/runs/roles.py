"""The eight roles: their stages, their instructions, and where their receipts are filed."""

from vellum.desks.tokens.layout import DESIGNS, DESK, EVIDENCE, HANDOFFS, PHASE, SEALED
from vellum.review.rounds.kind import WorkKind
from vellum.review.rounds.roles import ReceiptForm, Role, reporter
from vellum.review.rounds.runs import Stage

PROSPECT, ASSAY, PANEL = "prospect", "assay", "panel"
BRIEF = "vein-reader"


_FORM = ReceiptForm(("tokens", "passages"))

_PROSPECTING = """\
You look for real references for one side of a design: {side}. Start from the Direction Brief, and
keep clear of its anti-references.

Find at least three that exist and that someone could look up: {kinds}. For each, give its name,
its maker or source, {values}, and the words of the brief that it answers. Say which values you
looked up and which you recall. If you are not sure that a reference exists, leave it out.

End with what you would take from them together, and where they pull against each other. Do not
write the tokens; someone else will."""


def _reporter(name: str, purpose: str, task: str) -> Role:
    return reporter(name, PROSPECT, f"{EVIDENCE}/{PROSPECT}", purpose, task)


def _prospector(name: str, side: str, kinds: str, values: str) -> Role:
    task = _PROSPECTING.format(side=side, kinds=kinds, values=values)
    return _reporter(f"{name}-prospector", f"Finds real references for {side}.", task)


def judge(name: str, stage: str, purpose: str, task: str, *questions: str) -> Role:
    """Makes a critic. Its checks are numbered after its initial, such as F1 for fidelity."""
    checks = {f"{name[0].upper()}{n}": question for n, question in enumerate(questions, 1)}
    return Role(
        f"{name}-critic",
        stage,
        f"{EVIDENCE}/{stage}",
        purpose,
        _FORM.instructions(task, checks),
        checks,
    )


ROLES = {
    role.name: role
    for role in (
        _reporter(
            BRIEF,
            "Reads the story and writes the Direction Brief that the prospectors work from.",
            """\
You read a story for the look that it implies, and write the Direction Brief. Four prospectors will
search from your brief alone, so be particular.

Give its essence in one sentence; its time, place and materials; its mood; and what it asks of
colour, of type, of layout and of motion. Quote the words of the request or its sources that each
point rests on. Then list at least three anti-references: looks that lie near this story and would
betray it. Name no colour values and no fonts yet.""",
        ),
        _prospector(
            "color",
            "colour",
            "paintings, films, places, pigments, products",
            "its colours in hex with the part that each could play (surface, text, accent)",
        ),
        _prospector(
            "type",
            "type",
            "typefaces, books, signs, publications",
            "its families, weights, sizes and licence, with fallbacks for the story's scripts",
        ),
        _prospector(
            "layout",
            "layout",
            "grids, pages, buildings, interfaces",
            "its spacing steps, density and corner radii as numbers",
        ),
        _prospector(
            "motion",
            "motion",
            "films, mechanisms, interfaces, published motion systems",
            "its durations and easing curves, and what it keeps still",
        ),
        judge(
            "fidelity",
            ASSAY,
            "Judges whether the tokens come from the story and the prospected references.",
            "You assay a design: is it made of what was really found for this story? Trace its "
            "tokens back to the prospectors' reports and the request, and answer these checks.",
            "Does every colour trace to a prospected reference or to the request?",
            "Do the typefaces, sizes and weights?",
            "Do the spacing, the radii and the motion?",
            "Is every reference that the design cites in a report or the request, none invented?",
            "Does the design keep clear of the brief's anti-references?",
            "Does the Token Rationale give a true reason for every group of tokens?",
        ),
        judge(
            "harmony",
            PANEL,
            "Judges whether the design holds together as one look.",
            "You judge a design as an art director would. Picture a page built from these tokens "
            "alone, and answer these checks.",
            "Do the colours make one palette, with a clear order of surface, text and accent?",
            "Do the typefaces speak in one voice, which suits the story?",
            "Do the type scale and the spacing keep a rhythm together?",
            "Does the motion have the same character as the rest? (N/A if there is none.)",
            "Does the Application Guide work out at least three components?",
            "Is the whole free of any clash with its own references?",
        ),
        judge(
            "rigor",
            PANEL,
            "Judges whether an engineer could build from the design without guessing.",
            "You judge a design as the engineer who must build it. Take no number on trust, and "
            "answer these checks.",
            "Are tokens named by their purpose, and in one consistent way?",
            "Do the contrast ratios hold when you work them out yourself? Show the figures.",
            "Are the scales complete enough for what the Application Guide describes?",
            "Is every alias, and every value that appears twice, explained?",
            "Does every token that the Application Guide names exist?",
            "Does the spec say where it stands on dark mode?",
        ),
    )
}


def _roles_in(stage: str) -> tuple[str, ...]:
    return tuple(name for name, role in ROLES.items() if role.stage == stage)


STAGES = (
    Stage(
        PROSPECT,
        _roles_in(PROSPECT),
        judges=False,
        is_led=True,
        title="All five prospects have reported",
    ),
    Stage(
        ASSAY,
        _roles_in(ASSAY),
        forgives=True,
        title="The assay approves (round {round})",
        is_lasting=True,
    ),
    Stage(PANEL, _roles_in(PANEL), title="The panel approves (round {round})", is_lasting=True),
)

KIND = WorkKind(
    desk=DESK,
    noun="design",
    phase=PHASE,
    home=DESIGNS,
    evidence=EVIDENCE,
    roles=ROLES,
    stages=STAGES,
    review="vellum.desks.tokens.runs.change_review:review_of",
    claims=("status", "prospect.reported", "assay.verdict", "panel.approved"),
    handoffs=HANDOFFS,
    remembers_folders=True,
    has_page=True,
    sealed_files=SEALED,
)
