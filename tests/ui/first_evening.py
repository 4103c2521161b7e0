"""The steps of docs/first-evening.md, as that page words them."""


def make_the_campaign(gm):
    gm.click(gm.window.welcome.name)
    gm.type("Ashes", enter=False)
    gm.click("Begin")


def make_the_characters(gm):
    gm.click("Make a character")
    guide = gm.window.pages["Characters"].guide
    for words in ("Lurk", "Skovlan", "Labor"):
        gm.click(words, guide)
    for action, dots in (("hunt", 1), ("survey", 2), ("finesse", 2)):
        gm.click_box(guide.dots[action], dots)
    for words in ("Next", "Infiltrator", "Faith", "Next"):
        gm.click(words, guide)
    _name(gm, guide, "Wren", "Finish")

    gm.click("New character")
    guide = gm.window.pages["Characters"].guide
    for words in ("Cutter", "Name"):
        gm.click(words, guide)
    _name(gm, guide, "Brack", "Finish")


def make_the_crew(gm):
    guide = gm.page("Crew").guide
    gm.click("Shadows", guide)
    _name(gm, guide, "The Lantern Moths", "Skip the rest")


def start_the_evening(gm):
    gm.page("Table")
    gm.click("Start the evening")
    gm.click("Begin")
    gm.press("C")
    gm.type("Over the wall 4")


def roll(gm):
    gm.action("Wren", "prowl")
    gm.click("Clock", gm.roll)
    gm.pick("Over the wall")
    gm.type("5 2")


def _name(gm, guide, name, button):
    gm.type(name, enter=False)
    gm.click(button, guide)
