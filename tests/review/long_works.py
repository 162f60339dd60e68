"""Each kind of reader, with work that is long enough to need check words."""

from tests.book.readers import python
from tests.plan import plans
from tests.review.readers import Reader, beta_reader, blind_reader, plan_critic, team_lens
from tests.team import designs as teams
from tests.tokens import designs


def paragraphs(tag, count):
    """Fifty words to each, and no two paragraphs alike."""
    sentence = "The tide came in over the stones and went out again before the bell rang. "
    return "\n\n".join(f"Mark {tag}n{n} was set here. {sentence * 3}".strip() for n in range(count))


def long_blind(root):
    reader = blind_reader(root)
    reader.project.set_prose(4, paragraphs("c4", 120))
    return reader


def long_beta(root, paragraphs_to_a_chapter=60):
    reader = beta_reader(root)
    for number in range(1, 6):
        reader.project.set_prose(number, paragraphs(f"c{number}", paragraphs_to_a_chapter))
    return reader


def long_design(root):
    studio = designs.Studio(root)
    studio.write_design()
    studio.append(designs.SPEC, f"\n{paragraphs('d', 120)}\n")
    studio.ok(f"tokens start {designs.FOLDER} --request", designs.REQUEST)
    studio.pass_reviews((*designs.PROSPECTS, designs.FIDELITY, designs.RIGOR))
    role = designs.HARMONY
    return Reader(
        studio,
        role,
        f"tokens dispatch {role}",
        lambda _: designs.receipt(role),
        lambda _: designs.receipt(role, "REJECT"),
        work_file=designs.SPEC,
        forbidden_file=designs.evidence(designs.RIGOR),
        gate="tokens gate",
        name="",
        role=role,
        run="tokens run panel",
    )


def long_plan(root):
    return plan_critic(root, f"\n## Background\n\n{paragraphs('p', 120)}\n")._replace(name="")


def long_team(root):
    reader = team_lens(root)
    comments = paragraphs("t", 120).replace("\n\n", "\n# ")
    reader.project.append(teams.DESIGN, f"# {comments}\n")
    return reader


LONG_WORKS = (long_blind, long_beta, long_design, long_plan, long_team)

_MODEL = """\
import os, pathlib, re, sys
folder = pathlib.Path({folder!r})
folder.mkdir(exist_ok=True)
whole = sys.stdin.buffer.read().decode()
role = os.environ["VELLUM_ROLE"]
run = len(list(folder.glob(role + "-*")))
(folder / f"{{role}}-{{run:03}}").write_bytes(whole.encode())
seen = whole[-4 * {tokens}:]
words = re.findall(r"(?m)^CHECK WORD: (\\w+)", seen)
header = re.search(r"(?s)RECEIPT_VERSION: .*?DISPATCH_ID: .*?\\n", whole)
reply = {reply!r}.replace("HEADER", header[0] if header else "")
if "Give no verdict yet" in seen:
    reply = f"Note from run {{run}}."
{quirk}
print(reply + "\\ncheck_words: [" + ", ".join(words) + "]")
"""


class Model:
    """A stand-in that keeps only the last of its input, at four characters to a token."""

    def __init__(self, reader, *, tokens=10**6, reply=None, quirk=""):
        """`quirk` is code that may change `words` or `reply` before they are printed."""
        self._folder = reader.project.root.with_name("model")
        self._role = reader.role if reader.role == "tasks" else reader.agent_type
        if reply is None:
            is_a_plan = reader.gate == "plan gate"
            reply = f"HEADER{plans.body()}" if is_a_plan else reader.kind_reply("")
        code = _MODEL.format(folder=str(self._folder), tokens=tokens, reply=reply, quirk=quirk)
        self.command = python(code)

    @property
    def prompts(self):
        """All that it has been sent."""
        files = sorted(self._folder.glob(f"{self._role}-*"))
        return [path.read_text(encoding="utf-8") for path in files]
