"""A person who is sent a page, and answers it in a message. All of it is model-written."""

from tests.tokens.designs import JUDGES


def send(studio, *roles, reader="Ann"):
    done = studio.json(f"tokens packet {' '.join(roles)} --reader", reader)
    assert done.code == 0, done.out
    return done.data


def part(role, verdict="APPROVE", **others):
    """One role's answers, as short as they may be. `others` replace lines, or add them."""
    lines = {f"{role[0].upper()}{n}": "yes, fine" for n in range(1, 7)}
    if verdict == "REJECT":
        lines["Must fix"] = "Too warm."
    said = lines | others | {"Verdict": verdict}
    return f"Part: {role}\n" + "".join(f"{label}: {words}\n" for label, words in said.items())


def message(sent, *parts):
    return f"Page code: {sent['page']}\n\n" + "\n".join(parts or map(part, JUDGES))


def record(studio, text, *options):
    studio.desk.write("answers.txt", text)
    return studio.json("tokens record", *options, studio.desk.path("answers.txt"))
