"""Takes the names of hidden factions and people out of a finished view."""

from collections.abc import Callable
from dataclasses import replace
from operator import is_
from typing import Any

from moondice.rules.engine.moves import Move
from moondice.rules.frozen import Frozen


class Verbatim(str):
    """Words that are never reworded: a player's own, or those that the GM chose to show."""


def reworded(view: Any, reword: Callable[[str], str]) -> Any:
    """The view with every text in it, however deep, passed through `reword`.

    A hidden name can be typed anywhere, as in a scene, a claim or an item, so no text is skipped.
    """
    if type(view) is str:
        return reword(view)
    if view is None or isinstance(view, int):
        return view
    # Whatever has no text to change is handed back as it is, since copying is most of the work.
    if isinstance(view, (tuple, list)):
        items = [reworded(one, reword) for one in view]
        same = all(map(is_, items, view))
        return view if same else getattr(type(view), "_make", type(view))(items)
    if isinstance(view, dict):
        return view | _changes(view, reword)
    if hasattr(type(view), "__dataclass_fields__"):
        changes = {} if type(view) is Move else _changes(vars(view), reword)
        return replace(view, **changes) if changes else view
    if isinstance(view, Frozen):
        changes = _changes(vars(view), reword)
        return view.model_copy(update=changes) if changes else view
    return view


def _changes(parts: dict[Any, Any], reword: Callable[[str], str]) -> dict[Any, Any]:
    changes = {}
    for key, old in parts.items():
        # Most parts are empty, or are numbers or plain text, and a call for each is slow.
        if old and (kind := type(old)) is not int and kind is not bool:
            new = reword(old) if kind is str else reworded(old, reword)
            if new is not old:
                changes[key] = new
    return changes
