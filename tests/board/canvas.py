"""Looking at a drawn canvas."""

import json
import re

from tests.board.boards import CANVAS

FLOW = '```mermaid\ngraph TD\nA[Start] --> B\nclick A "../ideas/late.md"\n```\n'


def data_of(desk, file=CANVAS):
    return json.loads(re.search(r'"application/json">(.*?)</script>', desk.read(file))[1])


def card(page, path):
    return page.locator(f'.card[data-path="{path}"]')


def reads(page, path):
    page.locator("#reader-path", has_text=path).wait_for()
