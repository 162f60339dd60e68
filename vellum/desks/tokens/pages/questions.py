"""The form on a reviewer's page."""

from collections.abc import Iterator, Mapping

from vellum.desks.tokens.pages.asking import MUST_FIX, SUGGESTION, Asked
from vellum.desks.tokens.pages.samples import text

_ANSWERS = {"YES": "Yes", "NO": "No", "N/A": "N/A"}
_FOLLOW_UPS = {"MET": "Fixed", "UNMET": "Not fixed"}
_VERDICTS = {"APPROVE": "Approve", "REJECT": "Ask for changes"}


def part_form(part: Asked, number: int, count: int) -> str:
    """One role's questions, findings and verdict."""
    return "\n".join(_part(part, number, count))


def _part(part: Asked, number: int, count: int) -> Iterator[str]:
    role = part.role
    place = f"Part {number} of {count} · " if count > 1 else ""
    yield f'<section class="part" data-role="{role}" data-title="{part.title}">'
    yield f'<p class="eyebrow">{place}{role.replace("-", " ")}</p><h3>{part.title}</h3>'
    yield f'<p class="hint">{part.advice} Choose N/A where a question does not apply.</p>'
    if part.open_findings:
        yield "<h4>Found last time. Is it fixed?</h4>"
    for at, (label, finding) in enumerate(part.follow_ups.items(), 1):
        yield _question(part, label, f"Earlier finding {at}", text(finding), _FOLLOW_UPS)
    if part.open_findings:
        yield "<h4>The questions</h4>"
    for at, (check, question) in enumerate(part.questions.items(), 1):
        legend = f'<span class="number">{at}</span> {text(question)}'
        yield _question(part, check, f"Question {at}", legend, _ANSWERS)
    yield '<h4>Findings</h4><p class="hint">Optional. Write one to a line.</p>'
    yield _findings(role, MUST_FIX, "What must be fixed before you would approve?")
    yield _findings(role, SUGGESTION, "What would you suggest, though it can wait?")
    yield (
        '<fieldset class="verdict"><legend>Your verdict</legend>'
        f'{_choices(f"{role}:verdict", _VERDICTS)}<p class="lack"></p></fieldset></section>'
    )


def _choices(name: str, options: Mapping[str, str]) -> str:
    labels = "".join(
        f'<label><input type="radio" name="{name}" value="{value}"><span>{title}</span></label>'
        for value, title in options.items()
    )
    return f'<div class="choices">{labels}</div>'


def _question(part: Asked, label: str, called: str, legend: str, options: Mapping[str, str]) -> str:
    role = part.role
    brief = " data-is-brief" if part.is_of_change else ""
    why = "If not, why not?" if part.is_of_change else "Why? A few words will do."
    return (
        f'<fieldset class="question" data-label="{label}" data-called="{called}"{brief}>'
        f"<legend>{legend}</legend>{_choices(f'{role}:{label}', options)}"
        f'<textarea name="{role}:{label}:why" rows="1" dir="auto" placeholder="{why}" '
        f'aria-label="{called}: your reason"></textarea><p class="lack"></p></fieldset>'
    )


def _findings(role: str, label: str, question: str) -> str:
    return (
        f'<label class="ask">{question}<textarea name="{role}:{label}" data-findings="{label}" '
        'rows="2" dir="auto"></textarea></label>'
    )
