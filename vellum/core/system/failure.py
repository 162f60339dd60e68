"""What to tell the person about any exception. Commands, the app and the hooks all ask here."""

from vellum.core.checks.errors import RefusedError, VellumError


def as_error(error: Exception) -> VellumError:
    """The exception as a cause and a remedy. One that nobody foresaw is logged as a crash."""
    if isinstance(error, VellumError):
        return error
    if isinstance(error, RefusedError):
        first_step = " ".join(f"{each.issue} {each.fix}" for each in error.gate.failures[:1])
        return VellumError(str(error), first_step)
    if isinstance(error, OSError):
        cause = f"The system refused: {error.strerror or error}."
        fix = "Check the path and your permissions."
        return VellumError(cause, fix, file=str(error.filename or ""))
    from vellum.core.system.crash import crash_error

    return crash_error(error)
