"""Takes the names of hidden factions and people out of a finished view."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from moondice.rules.engine.moves import Move
from moondice.rules.frozen import Frozen


def reworded(view: Any, reword: Callable[[str], str]) -> Any:
    """A copy in which every text, however deep, has been passed through `reword`.

    A name can be typed anywhere: in a scene, a claim or an item. So no view picks out its own.
    """
    if type(view) is str:
        return reword(view)
    if isinstance(view, tuple | list):
        items = [reworded(one, reword) for one in view]
        return getattr(type(view), "_make", type(view))(items)
    if isinstance(view, dict):
        return {key: reworded(one, reword) for key, one in view.items()}
    if isinstance(view, Frozen):
        return view.model_copy(update=reworded(vars(view), reword))
    if is_dataclass(view) and not isinstance(view, type | Move):
        parts = {one.name: getattr(view, one.name) for one in fields(view) if one.init}
        return replace(view, **reworded(parts, reword))
    return view
