"""The links and pictures of every page."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
FOR_GMS = [page for page in PAGES if page.parent in (DOCS, DOCS / "rules")]


def pages(some):
    return pytest.mark.parametrize("page", some, ids=lambda page: page.relative_to(ROOT).as_posix())


def tokens(page):
    return MarkdownIt("js-default").parse(page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each link or picture, except those on the web."""
    inline = [child for token in tokens(page) for child in token.children or ()]
    targets = filter(None, (one.attrs.get("href") or one.attrs.get("src") for one in inline))
    parts = [target.partition("#") for target in targets if "://" not in target]
    return [((page.parent / path).resolve() if path else page, anchor) for path, _, anchor in parts]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pages(PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pages(FOR_GMS)
def test_a_gms_page_links_only_to_what_help_has(page):
    for target, _ in links(page):
        assert target in FOR_GMS or target.parent == DOCS / "pictures"


@pages(FOR_GMS)
def test_a_gms_page_leads_with_a_picture_that_is_described(page):
    assert re.match(r"# .+\n\n!\[.{20,}\]\(.+\)\n", page.read_text("utf-8"))


def test_the_index_lists_every_page_for_gms():
    index = DOCS / "README.md"
    assert set(FOR_GMS) - {target for target, _ in links(index)} == {index}


def test_every_picture_is_used_and_small():
    used = {target for page in PAGES for target, _ in links(page)}
    for picture in (DOCS / "pictures").glob("*.[pjg][npi][gf]"):
        assert picture in used
        assert picture.stat().st_size < (500_000 if picture.suffix == ".gif" else 150_000)
