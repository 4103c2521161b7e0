"""Asking where a copy of the campaign should go."""

from moondice.campaign.storage.disk import free_name
from moondice.ui.desk import Desk
from moondice.ui.widgets import file_dialogs


def save_copy(desk: Desk, go_on: bool = False) -> None:
    suggested = free_name(desk.campaigns.home() / f"{desk.campaign.path.stem} copy.moondice")
    if path := file_dialogs.ask_where_to("Save a copy", suggested, replace=False):
        desk.rescue.save_copy(path, go_on)
