"""A whole desk in one module: recipes, each a text file that names its taster."""

from collections.abc import Iterable, Iterator

from vellum.core.checks.finding import Location, Severity
from vellum.core.checks.gate import Check
from vellum.core.checks.rule import Fault, rule
from vellum.core.storage.files import Files
from vellum.desks.desk import Desk, Provenance, ReviewLine, Summary
from vellum.desks.guard import Guard, Objection, Write, Written
from vellum.desks.session import Session

FOLDER = "recipes"
TASTED = "Tasted by "


def taster_of(files: Files, path: str) -> str:
    text = files.text(path)
    return text.content.partition(TASTED)[2].strip() if text else ""


@rule("recipe.untasted", "recipe", Severity.BLOCKER, dismissible=False, prefix_keys=True)
def untasted(files: Files, paths: Iterable[str]) -> Iterator[Fault]:
    """A recipe does not say who has tasted it."""
    for path in paths:
        if not taster_of(files, path):
            yield Fault(path, Location(path), "Nobody has tasted this.", "Have it tasted.")


class RecipeGuard(Guard):
    def watched(self) -> list[str]:
        return [FOLDER]

    def objections(self, write: Write) -> Iterator[Objection]:
        if write.after and TASTED.encode() in (write.after.data(write.path) or b""):
            yield Objection("Only the taster may say that it was tasted.")

    def after_writes(self, written: Written) -> Iterable[str]:
        return ()


class RecipeDesk(Desk):
    NAME = NOUN = "recipe"
    START = "`mkdir recipes`"

    def _tasters(self) -> dict[str, str]:
        paths = (f"{FOLDER}/{name}" for name in self.files.names(FOLDER))
        return {path: taster_of(self.files, path) for path in paths}

    def summaries(self) -> Iterator[Summary]:
        for path, taster in self._tasters().items():
            name = path.removeprefix(f"{FOLDER}/").removesuffix(".txt")
            state, next_step = ("tasted", "Serve it.") if taster else ("raw", "Have it tasted.")
            data = {"recipe": name, "state": state}
            yield Summary(name, bool(taster), f"Recipe {name}: {state}", next_step, data, path)

    def provenance(self) -> Iterator[Provenance]:
        for path, taster in self._tasters().items():
            review = ReviewLine("taster", bool(taster), [taster or "nobody"])
            yield Provenance(path, [review], bool(taster), {"taster": taster or None})

    def commit_checks(self) -> list[Check]:
        findings = untasted(self.files, self._tasters())
        return [Check("recipes", "Every recipe is tasted", tuple(findings))]

    def guard(self, session: Session) -> Guard:
        return RecipeGuard(self.root, session)
