"""The players' screen as a picture to save."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageWriter

from moondice.rules.engine.game import Game
from moondice.rules.views.table import players_view, with_picture
from moondice.ui.second_screen.players import players_image


def players_png(game: Game, pictures: Callable[[str], bytes | None] = lambda key: None) -> bytes:
    buffer, view = QBuffer(), with_picture(players_view(game), pictures)
    QImageWriter(buffer, b"png").write(players_image(view, QSize(1920, 1080)))
    return bytes(buffer.data().data())
