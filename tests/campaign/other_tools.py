"""Invented records, in the shapes that Foundry and blades-in-the-sheets write."""

from moondice.campaign.exchange.formats.known import FORMATS
from moondice.campaign.exchange.source import JsonFile
from moondice.campaign.rulebook import RULEBOOK
from moondice.rules.engine.game import Game
from moondice.rules.model.actions import ATTRIBUTES
from moondice.rules.model.campaign import Campaign

GAME = Game(Campaign(), RULEBOOK)


def read(*records):
    source = JsonFile("table.json", list(records))
    return next(one for one in FORMATS if one.recognises(source)).read(source, GAME)


def sheets(found, kind):
    return [one.sheet for one in found.arrivals if isinstance(one.sheet, kind)]


def said(found):
    return "\n".join(one.text for one in found.remarks)


def names(entries):
    return [one.name for one in entries]


def record(type, name, /, items=(), flags=None, top=None, **body):
    """A Foundry actor or item. Keys that have hyphens are given with `**`."""
    envelope = {"name": name, "type": type, "system": body, "items": list(items), "effects": []}
    return envelope | {"flags": flags or {}} | (top or {})


def before_foundry_10(data):
    old = {("data" if key == "system" else key): value for key, value in data.items()}
    return old | {"items": [before_foundry_10(one) for one in data["items"]]}


def alternate(**flags):
    return {"bitd-alternate-sheets": flags}


def character(*items, dots=None, **more):
    attributes = {
        attribute: {
            "exp": "2" if attribute == "prowess" else 0,
            "skills": {one: {"value": (dots or {}).get(one, [0]), "max": 3} for one in actions},
        }
        for attribute, actions in ATTRIBUTES.items()
    }
    return record("character", "Ilse Tarn", items, **{"attributes": attributes} | more)


def crew(*items, name="The Wet Matches", **more):
    body = {"lair": "", "hold": ["strong"], "heat": [0], "wanted": [0], "tier": ""}
    return record("crew", name, items, **body | more)


def faction(name, /, **more):
    body = {"tier": "2", "goal_1": "", "hold": {"value": [1]}, "status": {"value": [4], "max": 7}}
    return record("faction", name, **body | more)


def npc(name, id, **more):
    return record("npc", name, top={"_id": id}, **{"description_short": ""} | more)


def in_the_sheets(version=2, words=ATTRIBUTES, **more):
    """A Lurk whose actions have 0, 1, 2 and 0 dots under each attribute."""

    def choice(kind, number, name, description=""):
        return {**({kind: number} if version == 1 else {"Name": name}), "Description": description}

    def attribute(actions, xp):
        dots = {one.capitalize(): {"Rating": at % 3} for at, one in enumerate(actions)}
        inner = dots if version == 1 else {"ActionsByName": dots}
        return inner | {"Experience": {"Points": xp, "MaxPoints": 6}}

    def gear(**bulks):
        return {name: {"Name": name, "Bulk": bulk} for name, bulk in bulks.items()}

    talent = {one.capitalize(): attribute(words[one], xp) for xp, one in enumerate(words, 1)}
    carried = gear(**{"A Pistol": 1, "2 Coin": 2})
    return {
        "Id": "0000-invented",
        **({} if version == 1 else {"GameName": "Blades in the Dark", "Version": version}),
        "Dossier": {
            "Name": "Odo Fenn",
            "Alias": "Moth",
            "Look": "Thin <and> grey",
            "Notes": "",
            "Background": choice("Background", 2, "Labor", "a lamplighter"),
            "Heritage": choice("Heritage", 2, "The Dagger Isles"),
            "Vice": choice("Vice", 6, "Stupor", "The Blind Eel"),
        },
        "Monitor": {
            "Stress": {"CurrentStress": 4},
            "Trauma": {"TraumaSet": [0, 3] if version == 1 else ["Cold", "Paranoid"]},
            "Harm": {
                "BoundedLesserHarms": {"Items": [None, "Sore"]},
                "BoundedSevereHarms": {"Items": ["Shot"]},
                "BoundedFatalHarms": {"Items": [None]},
                "HealingClock": {"Time": 1, "Rollover": 0},
            },
        },
        "Talent": talent if version == 1 else {"AttributesByName": talent},
        "Playbook": {
            "AbilitiesByName": {"Ambush": {"Name": "Ambush", "TimesTaken": 1}},
            "Experience": {"Points": 7},
            **({"Option": 4} if version == 1 else {"Name": "Lurk"}),
        },
        "Gear": {
            "LoadoutByName": carried,
            "AvailableGearByName": carried | gear(**{"+Heavy": 3, "A Coin": 1}),
            "Commitment": {"Commitment": 5},
        },
        "Fund": {"Satchel": {"Coins": 3}, "Stash": {"Stash": 11}},
        "Rolodex": {
            "Friends": [
                {"Entry": "Pell, a toll clerk", "Closeness": 2},
                {"Entry": "Yan", "Closeness": 1},
                {"Entry": "Mab, a cook, retired", "Closeness": 0},
            ]
        },
        "Session": {"PlaybookExpressions": 1, "StruggleExpressions": 2},
        "Notebook": "Owes Pell.",
    } | more
