"""A player's phone, played in real Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SMALL, LARGE = (360, 640), (390, 844)
PATIENCE_MS = 60_000

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Nothing is on its way, and no button has only just moved.
_SETTLED = """() => document.body.dataset.link === "live"
    && !document.querySelector("[data-sending], [data-moved]")"""
_FAULTS = """() => {
    const faults = [];
    const width = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > width) faults.push("It scrolls sideways");
    for (const one of document.querySelectorAll("a, button, input, select, summary, textarea")) {
        if (!one.checkVisibility()) continue;
        const box = one.getBoundingClientRect(), name = one.ariaLabel ?? one.textContent.trim();
        if (Math.min(box.width, box.height) < 43.99) faults.push(`${name} is too small`);
        if (box.left < 0 || box.right > width) faults.push(`${name} is off the screen`);
        if (one.matches("a, button") && one.scrollWidth > one.clientWidth + 1) {
            faults.push(`${name} spills out`);
        }
    }
    return faults;
}"""
_NEED_NAMES = {"button", "link", "textbox", "combobox", "image", "DisclosureTriangle", "heading"}


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


class Handset:
    """One phone. `errors` gathers whatever its console complains of, the CSP's refusals too."""

    def __init__(self, browser, url, size=SMALL, **options):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            is_mobile=True,
            has_touch=True,
            **options,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._hear)
        self.page.goto(url)
        self.devtools = self.context.new_cdp_session(self.page)

    def _hear(self, message):
        # The browser itself logs each request that fails, which some tests bring about.
        if message.type == "error" and "net::ERR_" not in message.text:
            self.errors.append(message.text)

    def until(self, condition):
        """Playwright's own wait would need `eval`, which the page's policy forbids."""
        self.page.evaluate(
            f"""() => new Promise((done, fail) => {{
                const look = () => (({condition})() ? done() : setTimeout(look, 20));
                look();
                setTimeout(() => fail(new Error("It never happened")), {PATIENCE_MS});
            }})"""
        )

    def settle(self):
        self.until(_SETTLED)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def tap(self, name):
        """By the keyboard, as with a screen reader, so that no two taps are a double one."""
        self.button(name).wait_for()
        self.settle()
        self.button(name).press("Enter")
        self.settle()

    def turn_to(self, tab):
        self.page.get_by_role("link", name=tab).tap()
        self.is_on(tab)

    def is_on(self, tab):
        expect(self.page.locator("[aria-current]")).to_contain_text(tab)
        self.settle()

    def shows(self, words, within="body"):
        expect(self.page.locator(within)).to_contain_text(words)

    def photograph(self, file):
        self.page.get_by_label("Photograph the dice").set_input_files(file)

    def enlarge_text(self, times):
        self.page.evaluate("size => document.documentElement.style.fontSize = size", f"{times}00%")

    def faults(self):
        """Targets that are too small, anything too wide, and what a screen reader cannot name."""
        nodes = self.devtools.send("Accessibility.getFullAXTree")["nodes"]
        nameless = [
            f"A {node['role']['value']} has no name"
            for node in nodes
            if node.get("role", {}).get("value") in _NEED_NAMES and not node["name"]["value"]
        ]
        return self.page.evaluate(_FAULTS) + nameless

    def close(self):
        self.context.close()
