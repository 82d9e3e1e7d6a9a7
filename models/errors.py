"""Faults that the library reports in one line."""


class ModelError(Exception):
    """Its message is one line that names the cause."""


class ModelFileError(ModelError):
    """A folder does not hold a model that this release can read."""


class NotEnoughDataError(ModelError):
    def __init__(self, what: str, have: int, need: int) -> None:
        super().__init__(what, have, need)
        self.what, self.have, self.need = what, have, need

    def __str__(self) -> str:
        return f"needs {self.need:,} {self.what}, and has {self.have:,}"


def require(what: str, have: int, need: int) -> None:
    """`what` is a plural noun phrase, such as "days of purchases"."""
    if have < need:
        raise NotEnoughDataError(what, have, need)
