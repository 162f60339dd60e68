import json

from vellum.core.formats.html_page import filled, script_json


def test_what_fills_a_slot_is_not_read_as_a_slot():
    slots = {"TITLE": "/*__CSS__*/ \\1", "CSS": "__TITLE__"}
    assert filled("__TITLE__|/*__CSS__*/", slots) == "/*__CSS__*/ \\1|__TITLE__"


def test_json_cannot_close_its_script():
    value = {"text": "</script><!-- é"}
    assert "<" not in script_json(value)
    assert json.loads(script_json(value)) == value
