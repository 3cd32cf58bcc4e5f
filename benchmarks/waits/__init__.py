"""Everything that users wait for, timed on a small and a large input. See docs/speed.md."""
