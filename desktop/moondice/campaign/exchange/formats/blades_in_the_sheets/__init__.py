"""Characters from blades-in-the-sheets, in versions 1 to 4 of its file."""

import re
from collections.abc import Callable

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange.formats.blades_in_the_sheets.french import from_french
from moondice.campaign.exchange.formats.blades_in_the_sheets.models import Choice, Sheet
from moondice.campaign.exchange.found import Found
from moondice.campaign.exchange.loose import Subject
from moondice.campaign.exchange.pack_entries import Taken, name_key
from moondice.campaign.exchange.scoundrel import Gear, Scoundrel, make_character
from moondice.campaign.exchange.source import JsonFile
from moondice.rules.core.character.stress import TRAUMAS
from moondice.rules.engine.game import Game
from moondice.rules.model.actions import ACTIONS, ATTRIBUTES
from moondice.rules.model.character import Harm, Load, Role, Tie
from moondice.rules.model.faction import Npc

Translator = Callable[[str], str]
Ratings = dict[str, int | None]

_GAME = "Blades in the Dark"
_NEWEST = 4
# What the numbers of version 1 stand for.
_PLAYBOOKS = ("", "Cutter", "Hound", "Leech", "Lurk", "Slide", "Spider", "Whisper")
_HERITAGES = ("", "Akoros", "Dagger Isles", "Iruvia", "Severos", "Skovlan", "Tycheros")
_BACKGROUNDS = ("", "Academic", "Labor", "Law", "Trade", "Military", "Noble", "Underworld")
_VICES = ("", "Faith", "Gambling", "Luxury", "Obligation", "Pleasure", "Stupor", "Weird")
_LOADS: dict[str, Load] = {"3": "light", "5": "normal", "6": "heavy"}
_ROLES: dict[int | None, Role] = {1: "rival", 2: "friend"}
_COIN = re.compile(r"(?i)(?:a|([1-4])) (?:coins?|монет[аы])")


def recognises(source: JsonFile) -> bool:
    return any({"Dossier", "Talent"} <= one.keys() for one in source.records)


def read(source: JsonFile, game: Game) -> Found:
    found = Found()
    for place, data in enumerate(source.records, 1):
        if not recognises(JsonFile(source.name, [data])):
            found.left_out(f"Record {place}: it is not a character.")
            continue
        name = " ".join(Sheet.model_validate(data).dossier.name.split())
        subject = Subject(found, name or "Unnamed character")
        sheet = subject.parse_sheet(Sheet, data)
        if name_key(_GAME) != name_key(sheet.game_name or _GAME):
            raise CampaignError(
                f"{source.name} looks like a blades-in-the-sheets character for "
                f"{sheet.game_name}, and not for {_GAME}."
            )
        character = make_character(subject, game, _scoundrel(subject, sheet))
        found.add(character, sheet.id and f"blades-in-the-sheets:{sheet.id}")
    return found


def _scoundrel(subject: Subject, sheet: Sheet) -> Scoundrel:
    if (sheet.version or 1) > _NEWEST:
        subject.guessed(f"version {sheet.version} of the file is read as version {_NEWEST}")
    french = from_french()
    names = french if name_key("Volonté") in map(name_key, sheet.attributes) else {}
    if names:
        subject.guessed(
            "French actions, abilities, items and traumas are given their English names"
        )

    def english(name: str) -> str:
        return names.get(name_key(name), name)

    dossier, harm = sheet.dossier, sheet.monitor.harm
    subject.notes += [dossier.notes, sheet.notebook]
    if unmarked := sum(filter(None, sheet.session.values())):
        subject.noted("Xp earned and not yet marked", unmarked)
    if harm.rollover:
        subject.noted("Healing ticks beyond a full clock", harm.rollover)
    actions, xp = _ratings(subject, sheet, english)
    gear, coin_carried = _gear(sheet, english)
    return Scoundrel(
        playbook=_named(sheet.playbook.name, _PLAYBOOKS),
        alias=dossier.alias,
        look=dossier.look,
        heritage=_chosen(dossier.heritage, _HERITAGES),
        background=_chosen(dossier.background, _BACKGROUNDS),
        vice=_chosen(dossier.vice, _VICES),
        actions=actions,
        xp={"playbook": sheet.playbook.xp, **xp},
        abilities=[
            Taken(
                english(one.name or name) or "Unnamed ability",
                one.description,
                subject.within(name, one.times_taken, 12, 1),
            )
            for name, one in sheet.playbook.abilities_by_name.items()
        ],
        stress=sheet.monitor.stress,
        traumas=[english(_named(one, TRAUMAS)) for one in sheet.monitor.traumas if one],
        harm=[
            Harm(level=level, name=name)
            for level, row in enumerate((harm.lesser, harm.moderate, harm.severe, harm.fatal), 1)
            for name in filter(None, row)
        ],
        healing=harm.healing,
        load=_load(subject, sheet.gear.commitment),
        gear=gear,
        coin=sheet.coin,
        coin_carried=coin_carried,
        stash=sheet.stash,
        ties=_ties(subject.found, sheet),
    )


def _named(choice: str, names: tuple[str, ...]) -> str:
    return {str(number): name for number, name in enumerate(names)}.get(choice, choice)


def _chosen(choice: Choice, names: tuple[str, ...]) -> tuple[str, str]:
    return _named(choice.name, names), choice.description


def _ratings(subject: Subject, sheet: Sheet, english: Translator) -> tuple[Ratings, Ratings]:
    """Each action's dots, and each attribute's xp."""
    groups = sheet.attributes.values()
    dots = {
        english(name).casefold(): action.rating
        for group in groups
        for name, action in group.actions_by_name.items()
    }
    xp = {english(name).casefold(): one.xp for name, one in sheet.attributes.items()}
    if dots.keys().isdisjoint(ACTIONS) and [len(one.actions_by_name) for one in groups] == [4] * 3:
        subject.guessed("the actions are in another language, and are read in the sheet’s order")
        dots = dict(zip(ACTIONS, dots.values(), strict=False))
        xp = dict(zip(ATTRIBUTES, xp.values(), strict=False))
    for name, value in (*dots.items(), *xp.items()):
        if value and name not in (*ACTIONS, *ATTRIBUTES):
            subject.noted(name.capitalize(), value)
    return {one: dots.get(one) for one in ACTIONS}, {one: xp.get(one) for one in ATTRIBUTES}


def _load(subject: Subject, commitment: str) -> Load | None:
    commitment = commitment.casefold()
    if commitment in ("9", "encumbered"):
        subject.guessed("an encumbered load is taken as heavy")
        return "heavy"
    load = next((one for size, one in _LOADS.items() if commitment in (size, one)), None)
    if load is None and commitment not in ("", "0", "none"):
        subject.left_out(
            f"the load “{commitment}” is not light, normal or heavy, so none is chosen"
        )
    return load


def _gear(sheet: Sheet, english: Translator) -> tuple[list[Gear], int]:
    """The items, and the coin that is carried, which the file lists among them."""
    carried, gear, coin = sheet.gear.loadout_by_name, [], 0
    for key, one in (sheet.gear.available_gear_by_name | carried).items():
        name = english(one.name or key) or "Unnamed item"
        if purse := _COIN.fullmatch(name):
            coin += int(purse[1] or 1) if key in carried else 0
        else:
            gear.append(Gear(name, one.bulk, key in carried))
    return gear, coin


def _ties(found: Found, sheet: Sheet) -> tuple[Tie, ...]:
    ties = []
    for friend in sheet.friends:
        name, _, what = friend.entry.strip(", ").partition(",")
        if name:
            person = Npc(id=found.new_id("npc"), name=name.strip(), notes=what.strip())
            # Empty `gives`, so that this one line never replaces the campaign's notes on them.
            found.add(person, gives=())
            ties.append(Tie(npc=person.id, role=_ROLES.get(friend.closeness, "contact")))
    return tuple(ties)
