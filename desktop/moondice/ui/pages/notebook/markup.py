"""A page's simple Markdown as Qt's rich text.

Qt's own reader would act on pictures and web links, and join a GM's short lines into one. Here
every typed character is escaped, and the only links are those to the campaign.
"""

import html
import re

from moondice.rules.core.table.links import LINK, read_link
from moondice.rules.engine.game import Game
from moondice.ui.widgets import theme

UNTIED = "name:"  # prefixes the address of a link whose target does not exist yet

_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_ITEM = re.compile(r"(\s*)(?:[-*+]|(\d{1,3}[.)]))\s+(.*)")
_RULE = re.compile(r"\s*(?:-{3,}|\*{3,})\s*")
_INLINE = re.compile(
    rf"{LINK.pattern}|\*\*\*(?P<both>[^*]+)\*\*\*|\*\*(?P<bold>\S.{{0,999}}?)\*\*"
    r"|(?<![\w*])(?P<mark>[*_])(?P<italic>[^\s*_][^*_]*?)(?<!\s)(?P=mark)(?![\w*])"
)


def rich_text(game: Game, text: str) -> str:
    blocks, gap = [], 0
    for line in text.splitlines():
        if line.strip():
            blocks.append(_block(game, line, gap))
        gap = 2 if line.strip() else 9 if blocks else 0
    return "".join(blocks)


def _block(game: Game, line: str, gap: int) -> str:
    margins = f"margin-top:{gap}px; margin-bottom:0"
    if _RULE.fullmatch(line):
        return "<hr>"
    if found := _HEADING.fullmatch(line):
        font = theme.font("name", 22 if found[1] == "#" else 0)
        style = f"font-family:'{font.family()}'; font-size:{font.pixelSize()}px; font-weight:600"
        return f'<p style="{margins}; {style}">{_inline(game, found[2])}</p>'
    if found := _ITEM.fullmatch(line):
        indent = 14 * min(3, len(found[1].expandtabs(2)) // 2)
        cells = f'<td width="18">{found[2] or "–"}</td><td>{_inline(game, found[3])}</td>'
        style = f"{margins}; margin-left:{indent}px"
        return f'<table cellspacing="0" style="{style}"><tr>{cells}</tr></table>'
    if line.startswith(">"):
        words = _inline(game, line[1:].strip())
        return f'<p style="{margins}; margin-left:14px"><i>{words}</i></p>'
    return f'<p style="{margins}">{_inline(game, line)}</p>'


def _inline(game: Game, text: str) -> str:
    pieces, done = [], 0
    for found in _INLINE.finditer(text):
        pieces.append(html.escape(text[done : found.start()]))
        done = found.end()
        if found["name"]:
            pieces.append(_link(game, found))
        elif found["both"]:
            pieces.append(f"<b><i>{_inline(game, found['both'])}</i></b>")
        elif found["bold"]:
            pieces.append(f"<b>{_inline(game, found['bold'])}</b>")
        else:
            pieces.append(f"<i>{_inline(game, found['italic'])}</i>")
    return "".join([*pieces, html.escape(text[done:])])


def _link(game: Game, found: re.Match[str]) -> str:
    link = read_link(game, found)
    name = html.escape(link.name)
    if not link.id:
        quiet = theme.colour("quiet").name()
        return f'<a href="{UNTIED}{name}" style="color:{quiet}">{name}</a>'
    entity = game.campaign.get(link.id)
    aside = " <small>(unmet)</small>" if getattr(entity, "hidden", False) else ""
    return f'<a href="{link.id}" style="color:{theme.colour("warning").name()}">{name}</a>{aside}'
