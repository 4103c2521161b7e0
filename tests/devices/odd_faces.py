"""Which faces the reader finds hard changes with every training, so tests choose for it."""

from dataclasses import replace

from moondice_vision.reader import Reader
from moondice_vision.scan import Scan

_READ = Reader.read


def misread(monkeypatch, logo=None, unreadable=None):
    """The real reader, but dice of these values show a logo, or a face that cannot be read."""

    def odd(die):
        if die.value == logo:
            return replace(die, value=6, face="logo", sure=False, sure_but_for_logo=die.sure)
        return replace(die, readable=False, sure=False) if die.value == unreadable else die

    def read(reader, picture):
        scan = _READ(reader, picture)
        dice = tuple(map(odd, scan.dice))
        only_logos = scan.sure and all(die.readable for die in dice)
        return scan if dice == scan.dice else Scan(dice, False, sure_but_for_logo=only_logos)

    monkeypatch.setattr(Reader, "read", read)
