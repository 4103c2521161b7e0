"""What is named in words, to be imported later, escapes the type checker."""

import re
from pathlib import Path
from pkgutil import resolve_name

from moondice import ui


def test_everything_that_is_left_for_later_exists():
    source = "".join(file.read_text("utf-8") for file in Path(ui.__file__).parent.rglob("*.py"))
    targets = re.findall(r'"(\w+(?:\.\w+)+:\w+)"', source)
    assert len(targets) > 20
    assert [one for one in targets if not callable(resolve_name(f"moondice.ui.{one}"))] == []
