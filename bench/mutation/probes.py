"""What instrumented code calls. With no mutant active, each probe hands its value straight back.

It also notes whether its mutant would have given another value. Only a test in which that
happens can kill the mutant, so no other is tried.
"""

active = None
noticed = set()


def _is_looking(mutant):
    return active is None and mutant not in noticed


def _may_be(alternative, wanted):
    try:
        return bool(alternative()) == wanted
    except Exception:
        return True


def forced(mutant, value, outcome):
    if bool(value) != outcome:
        noticed.add(mutant)
    return outcome if mutant == active else value


def operand(mutant, value, neutral, rest):
    """`neutral` leaves the decision to the other operands. `rest` gives those that follow."""
    if mutant == active:
        return type(value)() if type(value) in (list, tuple, str) and not neutral else neutral
    if _is_looking(mutant) and bool(value) != neutral and (not rest or _may_be(rest, neutral)):
        noticed.add(mutant)
    return value


def compared(mutant, value, alternative):
    if _is_looking(mutant) and _may_be(alternative, not value):
        noticed.add(mutant)
    return alternative() if mutant == active else value


def part(mutant, items):
    """A share of some list of findings."""
    if hasattr(items, "__next__"):
        return iter(()) if mutant == active else _watched(mutant, items)
    if not isinstance(items, list | tuple):
        noticed.add(mutant)
        return () if mutant == active else items
    if items:
        noticed.add(mutant)
    return items[:0] if mutant == active else items


def _watched(mutant, items):
    for item in items:
        noticed.add(mutant)
        yield item


def listed_rule(mutant, judge):
    return lambda *args: part(mutant, judge(*args))


def check(mutant, made):
    if not made.passed:
        noticed.add(mutant)
    return made._replace(findings=()) if mutant == active else made


def refusal(mutant, call):
    try:
        return None if mutant == active else call()
    except Exception:
        noticed.add(mutant)
        raise
