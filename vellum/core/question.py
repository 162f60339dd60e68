"""A question for the person, as data, so that a terminal and a form ask the same thing."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class FormQuestion(NamedTuple):
    """One thing to ask, worded both for a terminal and for a form's field."""

    name: str
    """What its answer is filed under."""
    text: str
    """As a terminal asks it."""
    accepts: Callable[[str], bool] = lambda _: True
    """A terminal asks again until this is true of the answer."""
    preface: str = ""
    """What to read first."""
    unless: str = ""
    """The name of an earlier question. If that one was answered, this one is not needed."""
    label: str = ""
    """A word or two, to stand beside a form's field."""
    hint: str = ""
    """What that field shows while it is empty."""
    choices: Sequence[str] = ()
    """If there are any, a form offers these and needs one of them."""
    keys: Mapping[str, str] = {}
    """If there are any, the answer is one of these keys, each with what it does."""
