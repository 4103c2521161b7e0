from moondice.ui.sources.lamps import SensorLamps
from tests.devices.waiting import until
from tests.driving import settle


def soon(condition):
    until(lambda: settle() or condition())


def sensors(gm):
    return gm.desk.sensors


def lamps(gm):
    return gm.window.findChild(SensorLamps)


def section(gm, title):
    gm.click(getattr(lamps(gm), title.lower()))
    return gm.window.pages["Settings"].sections[title]


def choose_tower(gm, cable):
    setup = section(gm, "Tower")
    soon(lambda: str(cable.path) in setup.ports.chips.widgets)
    gm.click("Arduino Uno (ttyACM0)")
    assert cable.asked()
    soon(lambda: lamps(gm).tower.state == "on")
    return setup


def roll(gm, name, action):
    gm.page("Table")
    gm.action(name, action)


def result(gm):
    """The last roll's dice as the journal has them, once no roll is open."""
    soon(lambda: gm.game.campaign.roll is None)
    return str(gm.game.campaign.last.throw)
