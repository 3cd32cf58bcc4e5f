class RefusedError(Exception):
    """Something that cannot be done as asked. The message gives the user the cause and the fix."""
