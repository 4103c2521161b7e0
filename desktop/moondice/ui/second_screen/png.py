"""The players' screen as a picture to save."""

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImageWriter

from moondice.rules.engine.game import Game
from moondice.rules.views.table import players_view
from moondice.ui.second_screen.players import players_image


def players_png(game: Game) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(players_image(players_view(game), QSize(1920, 1080)))
    return bytes(buffer.data().data())
