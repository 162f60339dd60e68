"""Where a design stands with respect to its last hand-off."""

from abc import ABC
from functools import cached_property
from typing import TYPE_CHECKING

from vellum.core.storage import objects
from vellum.core.wording import counted, listed
from vellum.desks.tokens.runs.design_files import DesignFiles
from vellum.review.rounds import faults
from vellum.review.rounds.changes import Baseline, baselines, last_baseline, reviewable_baseline
from vellum.review.rounds.events import Approved
from vellum.review.rounds.runs import hashes

if TYPE_CHECKING:
    from vellum.desks.tokens.runs.change import DesignChange

_MOST_NAMED = 3


class DesignSinceHandoff(DesignFiles, ABC):
    """The side of a design that is about its change: whether there is one, and what it needs."""

    @cached_property
    def baseline(self) -> Baseline | None:
        """The hand-off whose change its reviews are of. None if they are of the whole design."""
        return reviewable_baseline(self.files, self.run, seal_holds=self.seal_holds)

    @cached_property
    def change(self) -> "DesignChange | None":
        """What its judges and its approver are shown, if that is not the whole design."""
        return self._change_since(self.baseline) if self.baseline else None

    @property
    def change_since_last_hand_off(self) -> "DesignChange | None":
        """Whichever run made that. None if it has never been handed off."""
        baseline = last_baseline(self.run, self.runs(self.files))
        return self._change_since(baseline) if baseline else None

    def _change_since(self, baseline: Baseline) -> "DesignChange":
        from vellum.desks.tokens.runs.change import DesignChange

        return DesignChange(self, baseline, self.report, self.report_at)

    @cached_property
    def layout_of(self) -> str | None:
        run = self.run
        if run.approval and self.seal_holds:
            return run.approval.read(Approved).layout_of
        if not (run.handed and self.is_inside and self.report.themes and self.change):
            return None
        baseline = self.change.baseline
        if not self.change.is_of_layout_alone:
            return None
        # A REJECT of what it says can be answered only by the judges.
        rejections = (v for v in self.past.verdicts if v.run is run and not v.done.opens)
        since = (v for v in rejections if baseline.precedes(v.done.record))
        return None if any(map(self.past.is_of_this, since)) else baseline.record.hash

    @property
    def layout_only(self) -> dict[str, object] | None:
        """For a manifest: that no judge saw this version, and the hand-off that it rests on."""
        if not self.layout_of or not self.due_judges:
            return None
        since = next((b for b in baselines(self.run) if b.record.hash == self.layout_of), None)
        note = "Only the layout changed, so the person's approval was enough."
        return {"note": note, "since": since.to_json() if since else None}

    def to_json(self) -> dict[str, object]:
        return {**super().to_json(), "layout_only": self.layout_only}

    @property
    def goes_without_saying(self) -> bool:
        # Another design that has been handed off may change at any time, and would then be meant.
        others = (run for run in self._all_runs if run.key != self.key and not run.is_ended)
        return super().goes_without_saying and not any(map(baselines, others))

    @property
    def has_change_to_ship(self) -> bool:
        """Whether it has been edited since this run handed it off."""
        is_current = self.seal_holds and self.run.is_handed_off
        return not (is_current or self.is_over) and bool(baselines(self.run))

    @property
    def edited_since_hand_off(self) -> list[str]:
        """The names of the files that are not as this run last handed them off."""
        if not self.has_change_to_ship:
            return []
        then, now = hashes(baselines(self.run)[-1].seal), self.hashes
        return [name for name in {**then, **now} if then.get(name) != now.get(name)]

    @property
    def has_change_to_decline(self) -> bool:
        """Whether the person's no would be to a change alone."""
        return bool(self.edited_since_hand_off) and self.state_check.passed

    @property
    def has_hand_off_to_lose(self) -> bool:
        """Whether ending its run would undo a hand-off that the run has made."""
        return not self.is_over and bool(baselines(self.run) and self.deliveries)

    @property
    def what_declining_does(self) -> str:
        if self.has_change_to_decline:
            return "Declines this change alone. The hand-off stands, and the files stay."
        fails = " `tokens verify` then fails while its exports are in place."
        return super().what_declining_does + (fails if self.deliveries else "")

    @property
    def how_to_take_back(self) -> str:
        """A sentence that says how to return to the last hand-off."""
        edited = self.edited_since_hand_off
        named = counted(len(edited), "file")
        if len(edited) <= _MOST_NAMED:
            named = listed(map(self.path_of, edited))
        copies = [p.object for p in baselines(self.run)[-1].seal.parts if [p.name] == edited]
        source = f"git or from {objects.FOLDER}/{copies[0]}" if copies else "git or a backup"
        return f"To take the edit back, restore {named} as handed off, from {source}."

    @property
    def after_an_edit(self) -> str:
        if not self.has_change_to_ship:
            return super().after_an_edit
        if self.is_declined:
            return self._step_to_ship
        ship = self.command("ship")
        return f"Run {ship} to take the change through, or restore the files as handed off."

    @property
    def after_a_new_file(self) -> str:
        return self.after_an_edit if self.has_change_to_ship else super().after_a_new_file

    @property
    def _step_to_ship(self) -> str:
        ship = self.command("ship")
        if self.is_declined:
            again = f"To take it up again, run {self.command(faults.CONTINUE)}."
            stands = "You declined this change, and the last hand-off stands."
            return f"{stands} {self.how_to_take_back} {again}"
        if self.is_rejected:
            again = f"To have it judged again as it is, run {self.command(faults.CONTINUE)}."
            if self.edited_since_hand_off:
                again += " Or take the edit back, which needs no review."
            return f"Next: revise the change, then {ship}. {again}"
        if not all(check.passed for check in self.file_checks):
            return f"Next: mend what {self.command('gate')} lists, then {ship}."
        if self.layout_of:
            return f"Only its layout has changed. Next: {ship}, which needs only your approval."
        return f"It has changed since its hand-off. Next: {ship}, which takes the change through."
