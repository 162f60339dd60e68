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
    is_needed: Callable[[Mapping[str, str]], bool] = lambda _: True
    """Whether it is to be asked, given the answers so far."""
    label: str = ""
    """A word or two, to stand beside a form's field."""
    hint: str = ""
    """What that field shows while it is empty."""
    choices: Sequence[str] = ()
    """If there are any, a form offers these. It needs one, unless a blank is accepted."""
    keys: Mapping[str, str] = {}
    """If there are any, the answer is one of these keys, each with what it does."""
