"""A player's phone, played in real Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SMALL, LARGE = (360, 640), (390, 844)
PATIENCE_MS = 60_000
FACES = "[aria-label='Tap the faces thrown']"

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_SETTLED = "body[data-link=live]:not([data-sending], :has([data-sending]))"
_FAULTS = """percent => {
    const faults = [], root = document.documentElement, width = root.clientWidth, y = scrollY;
    root.style.fontSize = `${percent}%`;
    if (root.scrollWidth > width) faults.push("It scrolls sideways");
    for (const one of document.querySelectorAll("a, button, input, select, summary, textarea")) {
        if (!one.checkVisibility()) continue;
        const box = one.getBoundingClientRect(), name = one.ariaLabel ?? one.textContent.trim();
        if (Math.min(box.width, box.height) < 43.99) faults.push(`${name} is too small`);
        if (box.left < 0 || box.right > width) faults.push(`${name} is off the screen`);
        if (one.matches("a, button") && one.scrollWidth > one.clientWidth + 1) {
            faults.push(`${name} spills out`);
        }
    }
    root.style.fontSize = "";
    scrollTo(0, y);
    return faults.map((fault) => `${fault} at ${width} px with text at ${percent}%`);
}"""
# Lets a test wait for a message that the page is holding back.
_OVERHEAR = """window.EventSource = class extends EventSource {
    constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => document.head.dataset.heard = data);
    }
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
        self.page.add_init_script(_OVERHEAR)
        self.page.goto(url)
        self.devtools = self.context.new_cdp_session(self.page)

    def _hear(self, message):
        # Tests cut the connection on purpose, so of failed requests only a missing file counts.
        failed = message.text.startswith("Failed to load")
        missing = "404" in message.text and "/static/" in message.location["url"]
        if message.type == "error" and (missing or not failed):
            self.errors.append(message.text)

    def settle(self):
        self.page.locator(_SETTLED).wait_for()

    def stop_time(self):
        """It reloads, since a timer that is already running would not stop."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.page.reload()
        self.settle()

    def button(self, name, within="main"):
        return self.page.locator(within).get_by_role("button", name=name).first

    def tap(self, name, within="main"):
        """By the keyboard, as with a screen reader, so that no two taps are a double one."""
        self.button(name, within).wait_for()
        self.settle()
        self.button(name, within).press("Enter")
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

    def faults(self):
        """Targets that are too small, anything too wide, and what has no name to be read out."""
        nodes = self.devtools.send("Accessibility.getFullAXTree")["nodes"]
        nameless = [
            f"A {node['role']['value']} has no name"
            for node in nodes
            if node.get("role", {}).get("value") in _NEED_NAMES and not node["name"]["value"]
        ]
        return nameless + self.page.evaluate(_FAULTS, 100) + self.page.evaluate(_FAULTS, 200)

    def close(self):
        self.context.close()
