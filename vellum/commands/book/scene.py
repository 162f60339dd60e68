"""`vellum scene`."""

from vellum.commands.book.restructuring import DRY_RUN, is_for_real, rearranged
from vellum.commands.command import Call, arg, command
from vellum.commands.result import Line, Result, Table


@command(
    "scene list",
    arg("chapters", "numbers or ranges (default: all)", nargs="*", metavar="N"),
    example="vellum scene list 7",
    personal=False,
)
def scene_list(call: Call) -> Result:
    """List the scenes, with their lengths and first words."""
    from vellum.desks.book.revising.scenes import page_of, scenes_of

    book = call.book
    rows, data = [], []
    for chapter in map(book.chapter, call.chapter_numbers(call.args.chapters) or book.chapters):
        for scene in scenes_of(chapter, page_of(chapter)):
            name = book.printed.short(chapter.number) if scene.number == 1 else ""
            rows.append((name, scene.number, scene.line, f"{scene.words:,}", scene.opening))
            place = {"chapter": chapter.number, "file": chapter.file, "scene": scene.number}
            data.append(
                place | {"line": scene.line, "words": scene.words, "opening": scene.opening}
            )
    header = ("chapter", "scene", "line", "words", "opens")
    view = Table(header, rows, header[1:4]) if rows else Line("There is no prose there yet.")
    return Result(True, [view], data={"scenes": data})


@command(
    "scene move",
    arg("chapter", "the chapter that it is in", metavar="N"),
    arg("scene", "its number there, as `scene list` shows it", type=int, metavar="SCENE"),
    arg("--to", "the chapter that it goes to (default: its own)", metavar="N"),
    arg("--as", "its number there (default: the last)", type=int, dest="place", metavar="SCENE"),
    DRY_RUN,
    example="vellum scene move 3 2 --to 5 --as 1",
    personal=is_for_real,
)
def scene_move(call: Call) -> Result:
    """Move a scene within its chapter or to another, with its footnotes and comments."""
    from vellum.desks.book.revising.moving_scenes import move_scene

    args = call.args
    old = call.chapter_number(args.chapter)
    new = old if args.to is None else call.chapter_number(args.to)
    return rearranged(call, lambda book: move_scene(book, old, args.scene, new, args.place))
