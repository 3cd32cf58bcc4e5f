"""Everything that changes or sums up the data. Pages, commands and tasks only call these."""
