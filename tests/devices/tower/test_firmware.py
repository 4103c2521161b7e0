"""The reference sketch, compiled for an Uno and run in simavr."""

import shutil
import subprocess
from pathlib import Path

import pytest

from moondice.devices.tower.decoder import Decoder
from moondice.devices.tower.meanings import Hello, Trigger

SKETCH = Path(__file__).parents[3] / "resources/firmware/break_beam_tower/break_beam_tower.ino"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
CORE = ARDUINO / "cores/arduino"
PARTS = [
    *("main.cpp", "HardwareSerial.cpp", "HardwareSerial0.cpp", "Print.cpp", "abi.cpp"),
    *("wiring.c", "wiring_digital.c", "hooks.c"),
]
FLAGS = [
    *("-mmcu=atmega328p", "-DF_CPU=16000000L", "-DDECIMAL_DIG=__DECIMAL_DIG__", "-Os"),
    *("-std=gnu++11", "-w", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"),
    *(f"-I{CORE}", f"-I{ARDUINO}/variants/standard"),
]
HELLO = Hello("Break-beam tower")

pytestmark = pytest.mark.skipif(
    not (shutil.which("avr-gcc") and shutil.which("gcc") and CORE.is_dir())
    or not Path("/usr/include/simavr").is_dir(),
    reason="needs Debian's gcc, gcc-avr, avr-libc, arduino-core-avr, libsimavr-dev and libelf-dev",
)


@pytest.fixture(scope="module")
def tower(tmp_path_factory):
    """Plays steps of (milliseconds, what happens), and gives what our reader makes of it."""
    folder = tmp_path_factory.mktemp("firmware")
    sketch, firmware, bench = folder / "sketch.cpp", folder / "tower.elf", folder / "bench"
    sketch.write_text(f"#include <Arduino.h>\n{SKETCH.read_text()}")
    parts = [CORE / part for part in PARTS]
    subprocess.run(["avr-gcc", *FLAGS, sketch, *parts, "-o", firmware], check=True)
    subprocess.run(
        ["gcc", Path(__file__).with_name("bench.c"), "-lsimavr", "-o", bench], check=True
    )

    def play(*steps):
        words = [f"{round(ms * 1000)}:{what}" for ms, what in steps]
        sent = subprocess.run([bench, firmware, *words], check=True, capture_output=True).stderr
        return [heard.meaning for heard in Decoder().feed(sent, 0)]

    return play


def die_at(ms, shades=6):
    return (ms, "break"), (ms + shades, "clear")


def test_a_handful_of_dice_is_one_trigger_and_the_next_handful_another(tower):
    handful = *die_at(720), *die_at(730), *die_at(900)
    assert tower((0, "clear"), *handful, *die_at(1620), (1640, "end")) == [
        HELLO,
        Trigger(1),
        Trigger(2),
    ]


def test_a_blocked_beam_at_power_on_and_a_spike_are_no_throw_and_it_answers_a_question(tower):
    steps = (0, "break"), (50, "clear"), *die_at(780, shades=0.3), (790, "ask"), (800, "end")
    assert tower(*steps) == [HELLO, HELLO]
