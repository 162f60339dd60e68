"""Chromium at a phone's size, and what a reader does in it."""

from pathlib import Path

from tests.book.readers import issue
from vellum.desks.book.reads.remarks import remarks_in

AWKWARD = (
    '“Curly” ‘quotes’ 🙂👩‍👩‍👧 *stars* \\n #1: </textarea><img src=x onerror="window.ran=1"> $title'
)

_RANGE = """([within, first, last]) => {
  const walker = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
  const range = new Range();
  const reach = (words) => {
    while (!walker.currentNode.data?.includes(words)) if (!walker.nextNode()) throw Error(words);
    return walker.currentNode.data.indexOf(words);
  };
  const start = reach(first);
  range.setStart(walker.currentNode, start);
  const end = reach(last) + last.length;
  range.setEnd(walker.currentNode, end);
  range.startContainer.parentElement.scrollIntoView({ block: "center" });
  return range;
}"""


class Phone:
    def __init__(self, browser, **options):
        size = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
        self.context = browser.new_context(**(size | options))
        self.troubles = []

    def open(self, address):
        """Opens a new tab."""
        page = self.context.new_page()
        own = ("data:", "blob:", address.partition("#")[0])
        page.on("request", lambda r: r.url.startswith(own) or self.troubles.append(r.url))
        page.on("console", lambda message: self.troubles.append(message.text))
        page.on("pageerror", lambda error: self.troubles.append(error.stack))
        page.goto(address)
        return page

    def packet(self, book, subject="beta", *options):
        return self.open(book.path(issue(book, subject, "Ann", *options)[0]).as_uri())


def tap(page, words, within="main"):
    """Puts a finger on these words."""
    found = page.evaluate_handle(_RANGE, [within, words, words])
    box = found.evaluate("range => range.getClientRects()[0].toJSON()")
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def select(page, first, last=None, within="main"):
    found = page.evaluate_handle(_RANGE, [within, first, last or first])
    found.evaluate("range => { getSelection().empty(); getSelection().addRange(range); }")


def mark(page, kind, text=""):
    """Marks the passage that is chosen."""
    page.tap(f"[data-kind={kind}]")
    if text and kind != "note":
        page.get_by_role("button", name="Add a note").tap()
    if text:
        page.fill("#mark-text", text)
        page.get_by_role("button", name="Done").tap()


def tool(page, name):
    page.locator("#bar").get_by_role("button", name=name).click()


def go_to(page, article):
    tool(page, "Contents")
    page.click(f"#contents a[href='#{article}']")


def saved(page, button="#save"):
    """The text of the file that a button saves."""
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path()).read_text(encoding="utf-8")


def so_far(page):
    tool(page, "My notes")
    text = saved(page, "#marks [data-act=soFar]")
    page.keyboard.press("Escape")
    return text


def remarks(page):
    return remarks_in(so_far(page), "answers.txt")
