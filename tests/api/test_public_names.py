import re
from pathlib import Path

import paribus


def test_editors_see_the_names_that_load():
    source = Path(paribus.__file__).read_text(encoding="utf-8")
    declared = re.findall(r"from (\S+) import (\w+) as", source)
    assert sorted(name for _, name in declared) == dir(paribus)
    assert all(getattr(paribus, name).__module__.startswith(home) for home, name in declared)
