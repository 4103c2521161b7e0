import pytest

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.formats.blades_in_the_sheets.french import from_french
from moondice.rules.content import content
from moondice.rules.core.character.stress import TRAUMAS
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.character import Character, Harm
from moondice.rules.model.faction import Npc
from tests.campaign.other_tools import GAME, in_the_sheets, names, read, said, sheets

DOTS = {"study": 1, "survey": 2, "prowl": 1, "skirmish": 2, "command": 1, "consort": 2}
XP = {"playbook": 7, "insight": 1, "prowess": 2, "resolve": 3}


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_version_gives_the_same_character(version):
    found = read(in_the_sheets(version))
    (sheet,) = sheets(found, Character)
    assert (sheet.name, sheet.alias, sheet.look) == ("Odo Fenn", "Moth", "Thin <and> grey")
    assert (sheet.playbook, sheet.heritage) == ("Lurk", "Dagger Isles")
    assert sheet.background == "Labor: a lamplighter"
    assert (sheet.vice, sheet.purveyor) == ("Stupor", "The Blind Eel")
    assert (sheet.actions, sheet.xp) == (DOTS, XP)
    assert (sheet.stress, sheet.traumas, sheet.healing) == (4, ("Cold", "Paranoid"), 1)
    assert sheet.harm == (Harm(level=1, name="Sore"), Harm(level=3, name="Shot"))
    assert (sheet.load, sheet.coin, sheet.coin_carried, sheet.stash) == ("normal", 3, 2, 11)
    assert names(one for one in sheet.items if one.carried) == ["Pistol"]
    assert sheet.abilities[0].name == "Ambush" and sheet.abilities[0].bonuses
    people = {one.id: (one.name, one.notes) for one in sheets(found, Npc)}
    assert [(*people[tie.npc], tie.role) for tie in sheet.ties] == [
        ("Pell", "a toll clerk", "friend"),
        ("Yan", "", "rival"),
        ("Mab", "a cook, retired", "contact"),
    ]
    assert sheet.notes == "Owes Pell.\n\nXp earned and not yet marked: 3"
    assert len(found.remarks) == 1 and "not yet marked" in said(found)


def test_numbers_with_a_point_and_stray_characters_are_read_as_meant():
    dossier = {"Name": "\x1b[1mZoe\u0308\x00", "Vice": {"Vice": 6.0}}
    (sheet,) = sheets(read(in_the_sheets(1, Dossier=dossier)), Character)
    assert (sheet.name, sheet.vice) == ("Zoë", "Stupor")


def test_a_french_character_works():
    words = {
        "Perception": ("Chasser", "Etudier", "Observer", "Bricoler"),
        "Adresse": ("Manipuler", "Infiltrer", "Affronter", "Démolir"),
        "Volonté": ("Invoquer", "Commander", "Conspirer", "Influencer"),
    }
    abilities = {"Chasseur spectral": {"TimesTaken": 2}, "Réflexes": {}, "Vétéran": {}}
    playbook = {"Name": "Ombre (Lurk)", "AbilitiesByName": abilities, "Experience": {"Points": 7}}
    gear = {"LoadoutByName": {"+Lourde": {"Bulk": 3}}}
    found = read(in_the_sheets(3, words, Language="Français", Playbook=playbook, Gear=gear))
    (sheet,) = sheets(found, Character)
    assert (sheet.playbook, sheet.actions, sheet.xp) == ("Lurk", DOTS, XP)
    assert names(sheet.abilities) == ["Ghost Hunter", "Ghost Hunter", "Reflexes"]
    assert [one.armor for one in sheet.items if one.carried] == ["heavy"]
    assert "French" in said(found)


def test_every_french_name_stands_for_one_of_ours():
    packs = content(GAME)
    ours = {*packs.abilities, *packs.items, *TRAUMAS, *map(str.title, (*ACTIONS, *ATTRIBUTES))}
    ours |= {item.name for book in packs.playbooks.values() for item in book.items}
    assert set(from_french().values()) - ours == set()


def test_actions_in_an_unknown_language_are_read_in_order_and_it_is_said():
    found = read(in_the_sheets(4, {"Чутьё": "абвг", "Удаль": "дежз", "Воля": "иклм"}))
    (sheet,) = sheets(found, Character)
    assert (sheet.actions, sheet.xp) == (DOTS, XP) and "another language" in said(found)


def test_another_game_is_refused_by_name():
    with pytest.raises(CampaignError, match="character for Scum and Villainy"):
        read(in_the_sheets(GameName="Scum and Villainy"))
