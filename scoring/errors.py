class ScoringError(Exception):
    """Something that the user can put right. The message says what, and how."""


class MissingResourceError(ScoringError):
    """A signal lacks what it needs. It says so, because zeros would pass for evidence."""
