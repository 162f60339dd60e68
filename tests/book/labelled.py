"""Books whose printed numbers are not those of their files."""

from tests.support import chapter

WITH_PROLOGUE = ("Prologue", "Chapter One", "Chapter Two", "Chapter Three", "Chapter Four")
IN_PARTS = ("Chapter 1", "Chapter 2", "Chapter 3", "Chapter 1", "Chapter 2")
PARTS = {1: "Part One", 4: "Part Two"}


def label(book, labels=WITH_PROLOGUE, parts=None):
    """Gives the chapters these labels, in order. `parts` names a part by its first file."""
    for number, text in enumerate(labels, 1):
        fields = f"label: {text}\n" if text else ""
        if parts and number in parts:
            fields += f"part: {parts[number]}\n"
        book.replace(chapter(number), "status:", f"{fields}status:")
    return book
