class ScoringError(Exception):
    """Something that the user can put right. The message says what, and how."""
