"""Other tools' rich text, as plain text."""

import re
from html.parser import HTMLParser

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "section", "blockquote", "pre", "hr", "ul", "ol", "table", *_HEADINGS)
_LINES = ("li", "tr", "dt", "dd", "summary")
_UNSEEN = ("script", "style")
_INLINE = ("a", "b", "i", "u", "s", "em", "strong", "span", "font", "code", "br", "img")
# Text with no tag or entity of HTML's is plain already, even if it says “<unknown>”.
_MARKUP = re.compile(
    rf"</?({'|'.join((*_BLOCKS, *_LINES, *_UNSEEN, *_INLINE))})(\s[^<>]*)?/?>|&#?\w+;", re.I
)
# Foundry writes a link to one of its own records as @UUID[Actor.id]{Label}.
_RECORD_LINK = re.compile(r"@\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = False
        self._address = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen = tag in _UNSEEN
        if tag in _BLOCKS:
            # An editor wraps the text of a list item or a cell in a paragraph of its own.
            if self.parts[-1:] not in (["\n• "], [" | "]):
                self.parts.append("\n\n")
        elif tag in ("br", *_LINES):
            self.parts.append("\n• " if tag == "li" else "\n")
        elif tag in ("td", "th") and self.parts[-1:] != ["\n"]:
            self.parts.append(" | ")
        elif tag == "img":
            self.parts.append(f"[{dict(attrs).get('alt') or 'picture'}]")
        elif tag == "a":
            self._address = dict(attrs).get("href") or ""

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if tag in _BLOCKS:
            self.parts.append("\n\n")
        elif tag in ("li", "td", "th") and self.parts[-1:] == ["\n\n"]:
            self.parts.pop()
        elif tag == "a" and "://" in self._address and self.parts[-1:] != [self._address]:
            self.parts.append(f" ({self._address})")

    def handle_data(self, data: str) -> None:
        between_tags = data.isspace() and "\n" in data
        if not self._unseen:
            self.parts.append(" " if between_tags else data.replace("\r", ""))


def plain_text(text: str) -> str:
    """Paragraphs, lists and the words of links are kept. Nothing is fetched."""
    if _MARKUP.search(text):
        reader = _Reader()
        reader.feed(text.replace("<![", "&lt;!["))  # the parser raises on a broken “<![”
        reader.close()
        lines = (" ".join(line.split()) for line in "".join(reader.parts).split("\n"))
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(line for line in lines if line != "•"))
    return _RECORD_LINK.sub(lambda link: link[2] or link[1], text).strip()


def paragraphs(*texts: str) -> str:
    """Join the texts as paragraphs, leaving out empty and repeated ones."""
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def captioned(caption: str, text: str) -> str:
    return f"{caption}: {text}" if caption and text else text
