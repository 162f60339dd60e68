"""`vellum rubric`, `vellum explain` and `vellum completion`."""

from vellum.commands.command import Call, arg, command
from vellum.commands.result import Line, Result, Table
from vellum.core.checks.errors import VellumError
from vellum.core.checks.rule import Rule
from vellum.core.wording import did_you_mean
from vellum.desks.book.reads import rubric as readers_rubric
from vellum.desks.rules import all_rules, find_rule


@command("rubric", example="vellum rubric", personal=False)
def rubric(call: Call) -> Result:
    """Print what readers are asked, and what a book needs to pass."""
    text = readers_rubric.rubric_text()
    axes = [axis._asdict() for axis in readers_rubric.AXES]
    return Result(True, [Line(text)], data={"text": text, "axes": axes})


@command(
    "explain",
    arg("rule", "a finding's technique (default: list them all)", nargs="?", metavar="RULE"),
    example="vellum explain dead-character",
    personal=False,
)
def explain(call: Call) -> Result:
    """Explain a rule: when it fires, why, and what to do."""
    name = call.args.rule
    if name is None:
        rules = all_rules()
        rows = [(rule.id, rule.severity, rule.paragraphs[0]) for rule in rules.values()]
        table = Table(("rule", "severity", "fires when"), rows)
        return Result(True, [table], data={"rules": [_rule_json(rule) for rule in rules.values()]})
    rule = find_rule(name)
    if rule is None:
        raise VellumError(
            f"There is no rule {name}.",
            f"{did_you_mean(name, all_rules())}`vellum explain` lists them.",
        )
    title = f"{rule.id} ({rule.severity}; {'may' if rule.dismissible else 'cannot'} be dismissed)"
    view = [Line(title, "title"), *(Line(f"\n{paragraph}") for paragraph in rule.paragraphs)]
    return Result(True, view, data={"rule": _rule_json(rule)})


def _rule_json(rule: Rule[...]) -> dict[str, object]:
    return {
        "id": rule.id,
        "audit": rule.audit,
        "severity": str(rule.severity),
        "dismissible": rule.dismissible,
        "explanation": "\n\n".join(rule.paragraphs),
    }


@command(
    "completion",
    arg(
        "shell", "bash, zsh, fish or tcsh", choices=("bash", "zsh", "fish", "tcsh"), metavar="SHELL"
    ),
    example='eval "$(vellum completion bash)"',
    personal=False,
)
def completion(call: Call) -> Result:
    """Print a script that completes vellum's commands in your shell."""
    script = call.completion_script(call.args.shell)
    return Result(True, [Line(script)], data={"script": script})
