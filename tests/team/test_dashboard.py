"""The dashboard, in a real browser."""

import json

from tests.team.designs import DASHBOARD, DRAIN, STATUS, TASKS, TEAM, WORKFLOW, Shop

MARKUP = "</td><img src=x onerror=alert(1)>__TITLE__"


def panels(browser, shop, **progress):
    shop.write(STATUS, json.dumps(json.loads(shop.read(STATUS)) | progress))
    shop.ok("team emit")
    page, trouble = browser.new_page(viewport={"width": 390, "height": 800}), []
    page.on("console", lambda message: trouble.append(message.text))
    page.goto(shop.path(DASHBOARD).as_uri())
    assert (trouble, page.locator("img, script").count()) == ([], 0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    shown = {
        each.get_attribute("id"): " ".join(each.inner_text().split())
        for each in page.locator("section").all()
    }
    page.close()
    return shown


def test_a_workflow_shows_its_goal_first_then_progress_and_gate_runs(browser, tmp_path):
    shop = Shop(tmp_path, WORKFLOW.replace("Name pass", json.dumps(MARKUP)))
    shop.emit()
    shop.write("names.txt", "")
    shop.replace(TASKS, "pending", "done")
    shop.run("team gate --task fix-chapters")
    claimed = [{"gate": "spelling", "status": "passed"}]
    shown = panels(
        browser, shop, events=[{"kind": "note", "summary": MARKUP}, 7], gate_results=claimed
    )
    assert list(shown) == ["done_when", "task_timeline", "gate_matrix", "recent_events"]
    assert "One spelling per name" in shown["done_when"]
    assert "A list ✓ done" in shown["task_timeline"]
    assert "fix-chapters ✓ passed" in shown["gate_matrix"]
    assert "✗ failed" in shown["gate_matrix"]
    assert MARKUP in shown["recent_events"]


def test_a_team_shows_its_milestones_and_roster(browser, tmp_path):
    shop = Shop(tmp_path, TEAM)
    shop.emit()
    events = [{"kind": "milestone_completed", "id": "survey", "by": "editor"}]
    shown = panels(browser, shop, current_milestone="mend", events=events)
    assert "A list ✓ done" in shown["milestone_timeline"]
    assert "Text ● active" in shown["milestone_timeline"]
    assert "editor work inherit milestone_completed" in shown["team_roster_and_status"]
    assert "current milestone mend" in shown["current_pointers"]


def test_a_drain_shows_its_queue_tickets_and_branch(browser, tmp_path):
    design = DRAIN.replace(
        "id: tasks, type: list", "id: tickets, type: list}\n    - {id: queue_open, type: int"
    )
    design = design.replace("task_timeline", "queue_state, ticket_table, integration_branch_status")
    shop = Shop(tmp_path, design.replace("  domain:", "  integration_branch: names/all\n  domain:"))
    shop.emit()
    shown = panels(browser, shop, queue_open=4, tickets=[{"issue": 12, "stage": "parked"}])
    assert (shown["queue_state"], shown["ticket_table"]) == (
        "Queue open 4",
        "Tickets Issue Stage 12 parked",
    )
    assert "names/all" in shown["integration_branch_status"]
