"""The keys that work on the roll and its dice."""

from functools import partial

from PySide6.QtWidgets import QWidget

from moondice.rules.core.rolls.fortune import FortuneRoll
from moondice.rules.core.table.evenings import EveningXp
from moondice.rules.engine.rolling import open_roll
from moondice.ui.desk import Desk
from moondice.ui.parts import Command
from moondice.ui.roll_panel.photos import paste_picture, pick_photo
from moondice.ui.widgets.form import OnSet


def install(desk: Desk) -> None:
    dice, photos, command = desk.dice, desk.photos, partial(Command, menu="Dice")
    desk.parts.fill(f"prompt {EveningXp.id}", partial(_form_by_name, desk))

    def toggle_private() -> None:
        if dice.roll:
            dice.set_control("private", not dice.roll.is_secret)

    desk.parts.commands += [
        command(
            FortuneRoll.name, partial(desk.do, open_roll, FortuneRoll.id), keys="F", takes_dice=True
        ),
        command("Roll for me", dice.roll_for_me, keys="Ctrl+R"),
        command("Discard the throw, and throw again", dice.discard, keys="Backspace"),
        command("Make the roll private, or public", toggle_private, keys="H"),
        command("Open a photo of dice…", partial(pick_photo, desk), keys="Ctrl+Shift+O"),
        command("Paste a picture, or a photo of dice", partial(paste_picture, desk), keys="Ctrl+V"),
        command("Read a sample photo", photos.read_sample),
    ]


def _form_by_name(desk: Desk, on_set: OnSet) -> QWidget:
    from moondice.ui.roll_panel.by_name import FormByName

    return FormByName(desk, on_set)
