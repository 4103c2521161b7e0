from moondice.devices.camera.region import Region
from moondice.devices.photos.reader_bridge import Snapshot
from moondice.devices.tray.reading import ReadDie
from moondice.host.pictures import Picture


def pixels(xs, ys):
    """Each pixel's colour says where it lay."""
    return Snapshot(len(xs), len(ys), bytes(part for y in ys for x in xs for part in (x, y, 0)))


def test_cropping_keeps_each_box_on_its_die():
    whole = Picture(pixels(range(100), range(80)), (ReadDie(4, box=(30, 50, 40, 60)),))
    part = whole.cropped(Region(left=0.2, top=0.5, right=0.7))
    assert part.pixels == pixels(range(20, 70), range(40, 80))
    assert part.dice[0].box == (10, 10, 20, 20)
