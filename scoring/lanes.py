"""The confidence from which a segment is ready, or worth editing, unless set otherwise."""

READY_FROM, EDIT_FROM = 90, 50
