"""The page as a player has it, in real Chromium."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from moondice.rules.core.character.stress import set_stress
from moondice.rules.core.score.consequences import threaten
from moondice.rules.core.table.edits import edit
from moondice.rules.core.table.handouts import show_handout
from moondice.rules.core.table.scenes import set_phase
from moondice.rules.engine.rolling import set_roll
from tests.phones.browser import CHROMIUM, FACES, LARGE, SMALL, Handset, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="There is no `chromium` on PATH.")

PHOTOS = files("moondice_resources") / "photos"
# Both are made at once, so they are a double tap however long the second takes to be dispatched.
MAKE_TWO_TAPS = """() => {
    window.taps = [1, 2].map((detail) => new MouseEvent("click", { detail, bubbles: true }));
}"""
NEXT_TAP = "button => { button.dispatchEvent(taps.shift()) }"
BOTH_TAPS = "button => { for (const tap of taps) button.dispatchEvent(tap) }"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def pick_up(browser, table):
    phones = []

    def pick_up(url, size=SMALL, **options):
        phones.append(Handset(browser, url, size, **options))
        return phones[-1]

    yield pick_up
    for phone in phones:
        phone.close()
    assert [error for phone in phones for error in phone.errors] == []


def let_in(table, phone):
    phone.shows("Waiting for the GM")
    table.on_host(lambda: table.lobby.let_in(table.lobby.requests[0]))
    phone.settle()


def test_from_the_join_link_to_a_resistance(table, pick_up):
    phone = pick_up(table.join_url)
    assert phone.faults() == []
    phone.button("Wren").tap()
    let_in(table, phone)
    phone.shows("5/9 stress")
    assert phone.faults() == []

    phone.button("Prowl, 2 dots").tap()
    phone.is_on("Now")
    table.do(set_roll, "position", "desperate")
    phone.shows("desperate, standard")
    phone.tap("+1d for 2 stress")
    phone.shows("Throw 3 black and 2 moon")
    phone.shows("stress 5 → 7")
    expect(phone.page.get_by_text("Push for effect: trauma")).to_be_hidden()  # until she opens More
    phone.shows("3% fail · 37% partial · 40% success · 20% critical")
    assert phone.faults() == []

    phone.photograph(str(PHOTOS / "empty.jpg"))
    phone.shows("No dice", "[role=alert]")
    # It shows 5, 4 and moon 6, 3, which is one die short of a pushed roll.
    phone.photograph(str(PHOTOS / "prowl.jpg"))
    phone.shows("one more black")
    phone.page.reload()
    phone.tap("Black 1", FACES)
    expect(phone.page.get_by_role("heading", name="Wren prowls")).to_be_focused()
    phone.page.get_by_label("Black 5: correct it").press("Enter")
    assert phone.faults() == []
    phone.tap("Black 2", ".fix[open]")
    expect(phone.page.get_by_label("Black 2: correct it")).to_be_focused()
    assert sorted(map(str, table.game.campaign.roll.throw.dice)) == ["1", "2", "4", "m3", "m6"]
    phone.tap("Let the Beast in")
    phone.shows("The Beast 2/4")
    phone.shows("7/9 stress")

    # A decision that comes while she reads is flagged and announced, and turns no page.
    phone.turn_to("Crew")
    assert phone.faults() == []
    table.do(threaten, table.named("Wren").id, "harm", 2, name="A sabre in the side")
    phone.shows("1 waiting for you under Now", "[aria-live]")
    phone.is_on("Crew")
    expect(phone.page.get_by_role("link", name="Now, 1 waiting for you")).to_be_visible()
    phone.turn_to("Now")
    phone.shows("A sabre in the side")
    assert phone.faults() == []
    phone.tap(re.compile("^Resist"))
    for face in ("Black 1", "Black 2", "Black 5", "Moon 1", "Moon 2", "Moon 3"):
        phone.tap(face, FACES)
    phone.shows("8/9 stress")  # CORE-RES-2: six, less the best die
    # What the dice gave stands above the question that follows from it.
    expect(phone.page.get_by_role("heading", level=2)).to_contain_text(["Wren resists", "A sabre"])
    phone.tap("Accept")
    phone.shows("Harm: 1 · A sabre in the side", "[aria-live]")
    assert (1, "A sabre in the side") in [(one.level, one.name) for one in table.named("Wren").harm]
    for _ in range(2):
        table.on_host(table.host.authority.undo)
    phone.shows("7/9 stress")


def test_a_tap_counts_once_whatever_befalls_it(table, pick_up):
    phone = pick_up(table.seat_url("Wren"))
    page, mark = phone.page, phone.button("Mark Insight xp")
    phone.settle()

    def marked():
        phone.settle()
        return table.named("Wren").xp["insight"]

    page.evaluate(MAKE_TWO_TAPS)
    mark.evaluate(NEXT_TAP)
    assert marked() == 1
    mark.evaluate(NEXT_TAP)
    assert marked() == 1

    # The tap arrives, but its answer is lost.
    page.route("**/tap", lambda route: (route.fetch(), route.abort()), times=1)
    phone.tap("Mark Insight xp")
    assert marked() == 2
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()

    # It cannot arrive, and then the page is reloaded.
    page.route("**/tap", lambda route: route.abort())
    mark.press("Enter")
    phone.shows("has not arrived yet", "#state")
    page.reload()
    page.unroute("**/tap")
    assert marked() == 3

    phone.tap("Prowl")
    phone.is_on("Now")
    page.evaluate(MAKE_TWO_TAPS)
    phone.button("Black 5").evaluate(BOTH_TAPS)
    expect(page.get_by_label("Black 5: correct it")).to_have_count(2)

    phone.photograph({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"words"})
    phone.shows(re.compile("photo|picture"), "[role=alert]")
    sent = []
    page.on("request", lambda request: "/photo" in request.url and sent.append(request))
    page.get_by_label("Photograph the dice").evaluate("""input => {
        const chosen = new DataTransfer();
        chosen.items.add(new File([new Uint8Array(25_000_001)], "huge.jpg"));
        input.files = chosen.files;
        input.dispatchEvent(new Event("change", { bubbles: true }));
    }""")
    phone.shows("26 MB, and the most is 25 MB", "[role=alert]")
    assert not sent


def test_an_update_disturbs_nothing(table, pick_up):
    wren = table.named("Wren").id
    phone = pick_up(table.seat_url("Wren"), LARGE)
    page, notes = phone.page, phone.page.get_by_label("Your notes")
    phone.settle()
    notes.fill("Nell owes me")
    notes.press("ArrowLeft")
    expect(page.get_by_text("Saved when you leave this box")).to_be_visible()
    place = notes.bounding_box()["y"]
    table.do(edit, wren, alias="The Wren of Crow's Foot")  # a new row, above the notes
    phone.shows("The Wren of Crow's Foot")
    expect(notes).to_be_focused()
    assert notes.bounding_box()["y"] == pytest.approx(place, abs=1)
    page.keyboard.type("n")
    # On a phone, a button takes no focus from a field.
    phone.settle()
    phone.button("Mark Resolve xp").evaluate("button => button.click()")
    phone.settle()
    sheet = table.named("Wren")
    assert (sheet.player_notes, sheet.xp["resolve"]) == ("Nell owes mne", 1)
    saved = page.locator("main").get_by_text("Saved", exact=True)
    expect(saved).to_be_visible()

    # Words that are refused stay, and so does their tab.
    notes.fill("x" * 5000)
    page.get_by_role("link", name="Gear").evaluate("link => link.click()")
    expect(notes).to_have_attribute("aria-invalid", "true")
    phone.is_on("Sheet")
    expect(notes).to_have_value("x" * 5000)
    expect(saved).to_be_hidden()

    phone.turn_to("Gear")
    assert phone.faults() == []
    phone.tap("Declare Pistol")
    expect(phone.button("Put back Pistol")).to_be_focused()
    assert phone.button("Put back Pistol").get_attribute("aria-pressed") is None
    phone.shows("Pistol, Declared", "[aria-live]")
    page.locator("summary", has_text="Give coin").press("Enter")
    table.do(set_stress, wren, 2)
    table.do(edit, wren, coin=3)
    expect(page.get_by_role("img", name="3 of 4")).to_be_visible()
    expect(phone.button("Give 1 Brack")).to_be_visible()

    # Time stands still from here, so the finger is down for as long as the test likes.
    phone.turn_to("Now")
    phone.stop_time()
    page.locator("main").dispatch_event("pointerdown")
    table.do(threaten, wren, "harm", 1, name="Bruised")
    expect(page.locator("head")).to_have_attribute("data-heard", re.compile("Bruised"))
    assert "Bruised" not in page.locator("main").inner_text()
    page.locator("main").dispatch_event("pointerup")
    page.clock.run_for(100)
    phone.button("Accept").dispatch_event("click", {"detail": 1})
    phone.shows("changed just as you tapped", "[role=alert]")
    assert "Bruised" not in [one.name for one in table.named("Wren").harm]


def test_it_catches_up_and_says_when_it_cannot(table, pick_up):
    wren = table.named("Wren").id
    phone = pick_up(table.seat_url("Wren"))
    page = phone.page
    phone.settle()
    loaded = page.evaluate("""async () => {
        await document.fonts.ready;
        return performance.getEntries().map((one) => one.decodedBodySize ?? 0);
    }""")
    assert 50_000 < sum(loaded) < 400_000

    phone.tap("Prowl")
    phone.is_on("Now")
    page.goto(table.join_url)  # she scans the code again
    phone.is_on("Sheet")
    phone.turn_to("Now")
    page.reload()
    phone.is_on("Now")

    table.on_host(table.switch.stop)
    phone.shows("Cut off", "#state")
    table.do(set_stress, wren, 1)
    table.restart()
    phone.shows("1/9 stress")
    phone.tap("+1d for 2 stress")
    phone.shows("stress 1 → 3")
    expect(page.locator("#state")).to_be_empty()

    # With time stopped, only the event itself can bring a new connection.
    phone.stop_time()
    for wake in (
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
        "dispatchEvent(new Event('online'))",
    ):
        with page.expect_request("**/events?*"):
            page.evaluate(wake)
        phone.settle()
    with page.expect_request("**/events?*"):
        page.clock.fast_forward(60_000)  # and no heartbeat
        page.clock.resume()
    phone.settle()

    table.on_host(table.links.take_back, wren)
    phone.shows("This seat is no longer yours", "main")
    assert "Wren" not in page.locator("body").inner_text()


def test_a_new_character_with_an_awkward_name(table, pick_up):
    name = "<script>alert(1)</script>" + "W" * 35
    phone = pick_up(table.join_url)
    phone.page.get_by_label("A new character’s name").fill(name)
    phone.button("Make a new character").tap()
    phone.shows("Waiting for the GM")
    phone.context.set_offline(True)
    phone.shows("Cut off")
    phone.context.set_offline(False)
    let_in(table, phone)
    phone.is_on("Now")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text(name)
    assert phone.faults() == []
    phone.tap("Cutter")
    phone.page.get_by_role("combobox", name="Heritage").select_option(label="Iruvia")
    phone.tap("Next")
    phone.tap("Hunt: more")
    assert phone.faults() == []
    expect(phone.page.get_by_role("group", name="Hunt").get_by_role("status")).to_have_text("1")
    phone.tap("Back")
    expect(phone.page.locator("option:checked").first).to_have_text("Iruvia")


def test_a_question_that_a_tap_opens_comes_into_view(table, pick_up):
    table.do(set_phase, "downtime")
    phone = pick_up(table.seat_url("Brack") + "?tab=now")
    phone.tap("Indulge vice")
    phone.tap("Train")  # far below the roll, which still waits
    question = phone.page.get_by_role("heading", name="Brack trains")
    expect(question).to_be_focused()
    expect(question).to_be_in_viewport(ratio=0.9)
    assert phone.faults() == []


def test_a_handout_is_flagged_until_it_has_been_looked_at(table, pick_up):
    phone = pick_up(table.seat_url("Wren"))
    story = phone.page.get_by_role("link", name="Story")
    phone.settle()
    for handout in ("handout-1", "handout-2"):
        expect(story).to_have_accessible_name("Story")
        table.do(show_handout, handout)
        expect(story).to_have_accessible_name(re.compile("new handout"))
        phone.shows("A handout is on show under Story", "[aria-live]")
        phone.turn_to("Story")
        phone.turn_to("Sheet")
    phone.page.reload()
    phone.settle()
    expect(story).to_have_accessible_name("Story")


def test_a_player_whose_character_has_died_can_ask_for_another(table, pick_up):
    phone = pick_up(table.seat_url("Wren"))
    phone.settle()
    table.do(edit, table.named("Wren").id, standing="dead")
    phone.page.goto(table.join_url)
    expect(phone.page.get_by_role("link", name="Back to Wren")).to_be_visible()
    assert phone.faults() == []
    phone.button("Tallow").tap()
    let_in(table, phone)
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Tallow")


def test_without_a_script_the_sheet_and_clocks_show(table, pick_up):
    phone = pick_up(table.seat_url("Wren"), java_script_enabled=False)
    expect(phone.button("Prowl, 2 dots")).to_be_visible()
    vault = phone.page.get_by_role("listitem").filter(has_text="Crack the vault")
    expect(vault.get_by_role("img", name="5 of 8")).to_be_visible()
    phone.page.get_by_role("link", name="Gear").press("Enter")
    phone.shows("Fine lockpicks")
