"""Form feeds, with which a text file begins a new page."""

from itertools import accumulate, pairwise

from vellum.core.patterns import regex

_SEAM = regex(r"\n?\f\n?")


def lines_and_pages(content: str) -> tuple[list[str], set[int]]:
    """A file's lines, and the indexes of those with which its author began a page.

    Where pages often end in mid-sentence, as in text that was taken from a PDF, they are the
    printer's and mean nothing. A sentence runs on over the end of a page.
    """
    if "\f" not in content:
        return content.split("\n"), set()
    pages = _SEAM.split(content)
    cut = [_is_cut(page, following) for page, following in pairwise(pages)]
    lines = [page.split("\n") for page in pages]
    for place, is_cut in enumerate(cut):
        if is_cut:
            lines[place] = "\n".join(lines[place]).rstrip().split("\n")
            lines[place + 1] = pages[place + 1].lstrip("\n").split("\n")
        else:
            lines[place].append("")
    starts = accumulate(map(len, lines))
    meant = {start for start, is_cut in zip(starts, cut, strict=False) if not is_cut}
    are_printed = sum(cut) * 4 > len(cut)
    return [line for page in lines for line in page], set() if are_printed else meant


def _is_cut(page: str, following: str) -> bool:
    last = page.rstrip()[-1:]
    return (last.isalpha() or last in (",", ";", "-")) and following.lstrip()[:1].islower()
