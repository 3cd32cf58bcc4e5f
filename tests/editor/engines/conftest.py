from tests.editor.engines.stand_ins import serve  # noqa: F401
