import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "scoring.md"


def test_the_library_example_runs_and_prefers_the_right_translation(base_folder, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    exec(example, {})
    right, wrong = (int(line.split()[0]) for line in capsys.readouterr().out.splitlines())
    assert 0 <= wrong < right <= 100
