"""Faults that a user can put right."""


class TactError(Exception):
    """Its message is one line that names the cause. The command line prints it; HTTP answers with `status`."""

    status = 400


class NotFoundError(TactError):
    status = 404


class TooLargeError(TactError):
    status = 413


class UnavailableError(TactError):
    """Nothing is wrong with the request, and it may work later."""

    status = 503


class ForbiddenError(TactError):
    status = 403


class TooManyError(TactError):
    status = 429


class ConflictError(TactError):
    status = 409
