from moondice.rules.words import capital, count, listed, signed, uncapital


def test_only_one_of_a_thing_is_singular():
    assert [count(n, "wedge") for n in (0, 1, 2)] == ["0 wedges", "1 wedge", "2 wedges"]
    assert count(2, "die", "dice") == "2 dice"


def test_a_change_carries_its_sign():
    assert [signed(n) for n in (2, 0, -3)] == ["+2", "0", "−3"]


def test_a_list_reads_as_a_sentence():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed(["coin", "rep"], "or") == "coin or rep"


def test_a_capital_leaves_names_alone():
    assert capital("the Beast") == "The Beast"
    assert capital("") == ""


def test_a_label_in_mid_sentence_keeps_its_names():
    assert uncapital("Waived by the GM") == "waived by the GM"
