"""Tells a screen reader of something that has happened away from the focus."""

from PySide6.QtWidgets import QWidget


def announce(source: QWidget, words: str) -> None:
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, words))
