class RefusedError(Exception):
    """Something that cannot be done as asked. The message gives the user the cause and the fix."""


class BusyError(RefusedError):
    """The same request may succeed after so many seconds."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class UnavailableError(RefusedError):
    """No worker can do it now."""
