"""The time, as vellum writes it."""

import os
from datetime import UTC, datetime

from vellum.core.checks.errors import VellumError


def now() -> datetime:
    return datetime.now(UTC)


def timestamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def build_time() -> datetime:
    """The time to put in a hand-off: `SOURCE_DATE_EPOCH` if it is set, else now."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return now()
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        raise VellumError(
            f"SOURCE_DATE_EPOCH is “{epoch}”, which is not a time.",
            "Set it to whole seconds since 1970, or unset it.",
        ) from None
