"""Which prompt the GM has turned to, and what they have entered, for the players' screen."""

from collections.abc import Collection, Mapping

from moondice.rules.frozen import Id
from moondice.rules.model.pending import Entered, Prompt, Setting


class OpenForms:
    """The waiting prompts in the order of the GM's attention: the last raised or touched first."""

    def __init__(self, prompts: Mapping[Id, Prompt] | None = None) -> None:
        self._stored = prompts = prompts or {}
        self._entered: dict[Id, Mapping[str, Setting]] = {id: {} for id in prompts}
        self._put_off: set[Id] = set()

    def on_show(self) -> Entered:
        return {id: one for id, one in self._entered.items() if id not in self._put_off}

    def follow(self, prompts: Mapping[Id, Prompt], changed: Collection[Id]) -> None:
        """Call after a move. Drops what was entered in each prompt that the move changed.

        A player's entry overrides only that control, and does not take the GM's attention.
        """
        changed = set(changed)
        for id in changed & prompts.keys() & self._stored.keys() & self._entered.keys():
            if (keys := prompts[id].entries_since(self._stored[id])) is not None:
                changed.remove(id)
                self._entered[id] = {k: v for k, v in self._entered[id].items() if k not in keys}
        self._stored = prompts
        fresh: Entered = {id: {} for id in prompts if id in changed or id not in self._entered}
        kept = {id: one for id, one in self._entered.items() if id in prompts and id not in fresh}
        self._entered = {**fresh, **kept}
        self._put_off &= kept.keys()

    def turn_to(self, id: Id, entered: Mapping[str, Setting]) -> None:
        self._entered.pop(id, None)
        self._entered = {id: dict(entered), **self._entered}
        self._put_off.discard(id)

    def put_off(self, id: Id) -> None:
        self._put_off.add(id)
