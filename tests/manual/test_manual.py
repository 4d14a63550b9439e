import re
from pathlib import Path

import pytest

from tests.manual import pages, reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("cogs/help/topics/*.md"))]


@pytest.mark.parametrize("maker", pages.GENERATED, ids=lambda maker: maker.PAGE.name)
def test_what_is_generated_is_current(maker):
    assert maker.PAGE.read_text(encoding="utf-8") == maker.page(), "run: python3 launch.py docs"


@pytest.fixture(scope="module")
def options():
    known = {top.name: set() for top in reference.top_level()}
    return known | {one.qualified_name: {p.display_name for p in one.parameters} for one in reference.every_command()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.name}")
def test_every_command_option_and_link_on_a_page_exists(page, options):
    text = page.read_text(encoding="utf-8")
    for typed in re.findall(r"`/(?!var/)([a-z][^`]*)`", text):
        first, second, *_ = [*typed.split(), ""]
        name = first if options.get(first) or not second else f"{first} {second}"
        assert set(re.findall(r"(?<= )([a-z][-a-z0-9]*):", typed)) <= options[name], typed
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]+`", "code", text)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []
