def test_odds_are_exact_fractions(moondice):
    """BEAST-5"""
    assert moondice("odds", 0, "--moon", 1, "--json").json == {
        "failure": "3/8",
        "partial": "47/108",
        "success": "41/216",
        "critical": "0",
        "tempted": "89/216",
    }


def test_the_plain_table_leaves_out_temptation_without_moon_dice(moondice):
    assert [line.split() for line in moondice("odds", 2).out.splitlines()] == [
        ["failure", "25.0%", "1/4"],
        ["partial", "44.4%", "4/9"],
        ["success", "27.8%", "5/18"],
        ["critical", "2.8%", "1/36"],
    ]


def test_a_slim_chance_is_not_shown_as_none(moondice):
    assert "<0.1%  1/4096" in moondice("odds", 12).out


def test_odds_need_a_pool_within_the_limit(moondice):
    assert "POOL" in moondice("odds").refusal
    assert "limit" in moondice("odds", 10**20).refusal


def test_both_commands_take_dice_notation_and_roll_takes_brackets(moondice):
    assert moondice("odds", "1D6", "--json").json["failure"] == "1/2"
    assert moondice("roll", "3D6", "--dice", "[6, 4, 2]").out == "6 4 2: success (6)\n"
    assert moondice("roll", "2d6 (4, 2) = 6").out == "4 2: partial (4)\n"
    assert "not d20" in moondice("odds", "2d20").refusal
