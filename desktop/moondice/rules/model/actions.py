"""The twelve actions and their attributes (CORE-ATT-1)."""

ATTRIBUTES = {
    "insight": ("hunt", "study", "survey", "tinker"),
    "prowess": ("finesse", "prowl", "skirmish", "wreck"),
    "resolve": ("attune", "command", "consort", "sway"),
}
ACTIONS = tuple(action for actions in ATTRIBUTES.values() for action in actions)
XP_TRACKS = ("playbook", *ATTRIBUTES)


def attribute_of(action: str) -> str:
    return next(name for name, actions in ATTRIBUTES.items() if action in actions)


def doing(action: str) -> str:
    """The verb in “Wren prowls”."""
    return {"study": "studies", "skirmish": "skirmishes"}.get(action, action + "s")
