from moondice.devices.tray.merger import SAME_THROW, ReadingMerger, merge_rethrown
from moondice.devices.tray.reading import ReadDie, Reading, typed_reading
from moondice.devices.tray.tray import Tray
from moondice.rules.dice import Pool, Source, parse_dice, write_dice


def tower(text):
    return Reading(typed_reading(text).dice, Source.TOWER)


def camera(text, sure=True):
    dice = tuple(ReadDie(die.value, die.kind, sure) for die in parse_dice(text))
    return Reading(dice, Source.CAMERA, sure)


class Evening:
    """The same pool is always due, so that an echo would show as a second result."""

    def __init__(self, dice, moon=0):
        self.tray, self.merger = Tray(), ReadingMerger()
        self.tray.pool = Pool(dice=dice, moon=moon)
        self.results, self.warnings, self.now = [], [], 100.0

    def hears(self, *readings, gap=0.5):
        for reading in readings:
            self.now += gap
            merged = self.merger.merge(reading, self.tray, self.now)
            self.warnings += filter(None, [merged.warning])
            if merged.reading:
                self.tray.add(merged.reading, self.now)
            if throw := self.tray.full_throw():
                self.results.append(write_dice(throw.dice))
                self.tray.clear()
        return self


def test_one_throw_is_one_result_whichever_device_is_first():
    singly = tower("2"), tower("6"), tower("4")
    for readings in (
        (tower("6 4 2"), camera("6 4 2")),
        (camera("6 4 2"), tower("2 6 4")),
        (*singly, camera("6 4 2")),
        (camera("6 4 2"), *singly),
        (singly[0], camera("6 4 2"), *singly[1:]),
        (camera("6 4"), tower("6 4 2"), camera("2")),
    ):
        evening = Evening(3).hears(*readings)
        assert [sorted(result.split()) for result in evening.results] == [["2", "4", "6"]]
        assert (evening.tray.held, evening.warnings) == ((), [])


def test_quick_throws_of_the_same_values_each_count():
    assert Evening(2).hears(*[tower("6 4"), camera("6 4")] * 3).results == ["6 4"] * 3
    assert Evening(1).hears(*[tower("6")] * 3).results == ["6"] * 3


def test_a_later_throw_by_hand_is_no_echo():
    evening = Evening(2).hears(tower("6 4"), camera("6 4"), gap=SAME_THROW + 0.1)
    assert evening.results == ["6 4"] * 2


def test_two_dice_seen_by_both_devices_are_not_four():
    evening = Evening(4).hears(tower("6 4"), camera("6 4"))
    assert (evening.results, evening.tray.trouble) == ([], "Throw 2 more dice.")


def test_the_missing_die_seen_by_both_devices_joins_the_others_once():
    evening = Evening(4).hears(tower("6 4"), camera("6 4"))
    evening.hears(tower("1"), gap=10).hears(camera("1"))
    assert write_dice(evening.tray.dice) == "6 4 1"


def test_the_camera_gives_the_colours_that_the_tower_cannot():
    assert Evening(2, moon=1).hears(tower("6 4 2"), camera("4 2 m6")).results == ["4 2 m6"]


def test_the_tower_settles_what_the_camera_was_unsure_of():
    assert Evening(2).hears(camera("5 4", sure=False), tower("6 4")).results == ["6 4"]


def test_the_camera_overrules_a_towers_chatter_and_is_not_disputed_by_it():
    chatter = Reading(tower("6 6 4").dice, Source.TOWER, sure=False)
    for readings in ((chatter, camera("1 2")), (camera("1 2"), chatter)):
        evening = Evening(2).hears(*readings)
        assert (evening.results, evening.warnings) == (["1 2"], [])


def test_a_late_report_of_one_rolls_dice_does_not_reach_another_roll():
    evening = Evening(3)
    evening.tray.follow(1, Pool(dice=2))
    evening.hears(tower("1"))
    evening.tray.follow(2, Pool(dice=3))
    evening.now += 10
    evening.hears(tower("6 6"))
    evening.tray.follow(1, Pool(dice=2))
    assert (evening.hears(camera("6 6")).results, write_dice(evening.tray.dice)) == ([], "1")


def test_devices_that_disagree_give_one_result_and_a_warning():
    evening = Evening(2).hears(tower("6 4"), camera("5 4"))
    assert evening.results == ["6 4"]
    assert evening.warnings == ["The tower read 6 4, but the camera read 5 4: please check."]


def test_a_die_that_is_thrown_again_takes_its_own_place():
    tray = Evening(3).hears(camera("6 4 2", sure=False)).tray
    again = merge_rethrown(camera("5"), [6, 2], tray)
    assert ([die.value for die in again.dice], again.whole) == ([6, 2, 5], True)


def test_a_die_that_is_thrown_again_adds_to_a_pool_that_has_room():
    tray = Evening(4).hears(camera("6 4 2")).tray
    assert merge_rethrown(camera("5"), [6, 2], tray) == camera("5")
