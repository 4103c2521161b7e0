"""A monitor that comes and goes, on an X server and a session bus of the test's own."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import pytest
from PySide6.QtWidgets import QApplication

from moondice.host.prefs import Prefs
from moondice.ui.app import make_window
from tests.driving import Driver, settle

# It lists no services, so the bus can start nothing.
BUS = """<busconfig><type>session</type><listen>unix:path=bus</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""
LAPTOP = ("--setmonitor", "laptop", "1280/300x720/170+0+0", "screen")
PLUG = ("--setmonitor", "television", "1920/900x1080/500+1280+0", "none")
UNPLUG = ("--delmonitor", "television")


@contextmanager
def serving(folder, *command):
    """Gives the line that a server prints once it is ready."""
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = server.stdout.readline().strip()
            assert line, f"{command[0]} did not start"
            yield line
        finally:
            server.terminate()


def screen_saver():
    """Answers as a desktop does. Gives the cookies of those who are keeping the display awake."""
    from jeepney import HeaderFields, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    bus, cookies = open_dbus_connection(), set()
    bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))

    def serve():
        while call := bus.receive():
            member = call.header.fields.get(HeaderFields.member)
            if member == "Inhibit":
                cookies.add(call.header.serial)
                bus.send(new_method_return(call, "u", (call.header.serial,)))
            elif member == "UnInhibit":
                cookies.remove(call.body[0])
                bus.send(new_method_return(call))

    Thread(target=serve, daemon=True).start()
    return cookies


def play(folder):
    def xrandr(*change):
        subprocess.run(["xrandr", *change], check=True, capture_output=True)

    def state():
        where = (second.screen().name(), second.geometry().getRect())
        return second.isVisible() and where, len(awake), gm.button("Players’ screen").text()

    def becomes(*wanted):
        deadline = time.monotonic() + 20
        while state() != wanted:
            assert time.monotonic() < deadline, f"{state()} is not {wanted}"
            time.sleep(0.01)
            settle()

    xrandr(*LAPTOP)
    xrandr(*PLUG)
    app, awake = QApplication([]), screen_saver()
    window = make_window(Prefs(folder / "settings.json"), folder)
    window.setGeometry(app.primaryScreen().geometry())
    window.show()
    gm = Driver(window)
    gm.click(window.welcome.sample)
    gm.second.toggle()
    second, television = gm.second.window, ("television", (1280, 0, 1920, 1080))
    becomes(television, 1, "Players’ screen")
    xrandr(*UNPLUG)
    becomes(False, 0, "Players’ screen unplugged")
    gm.click_box(gm.card("Brack").stress, 7)
    xrandr(*PLUG)
    becomes(television, 1, "Players’ screen")
    assert second.canvas.view.characters[1].stress == 7
    window.close()
    assert not awake


@pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, ["Xvfb", "xrandr", "dbus-daemon"])),
    reason="needs Xvfb, xrandr and dbus-daemon",
)
def test_the_screen_goes_and_returns_with_its_monitor_and_keeps_it_awake(tmp_path):
    (tmp_path / "bus.conf").write_text(BUS)
    x11 = ("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "3200x1080x24")
    dbus = ("dbus-daemon", "--config-file=bus.conf", "--print-address")
    with serving(tmp_path, *x11) as display, serving(tmp_path, *dbus) as bus:
        environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *sys.path]),
            "QT_QPA_PLATFORM": "xcb",
            "DISPLAY": f":{display}",
            "DBUS_SESSION_BUS_ADDRESS": bus,
        }
        command = [sys.executable, __file__]
        run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


if __name__ == "__main__":
    play(Path.cwd())
