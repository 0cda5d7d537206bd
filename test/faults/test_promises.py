import re

from support.data import ROOT


def test_every_test_that_the_page_on_safety_names_exists():
    page = (ROOT / "docs/safety.md").read_text()
    words = re.findall(r"`(\w+)`", page.partition("## The tests")[2].partition("\n| ")[2])
    source = "".join(path.read_text() for path in ROOT.glob("test/**/test_*.py"))
    names = re.findall(r"^def (test_\w+)", source, re.MULTILINE)
    assert len(words) > 30
    assert [word for word in words if not any(word in name for name in names)] == []
