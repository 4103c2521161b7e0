"""Dice from one picture. The camera reads its frames through this package too."""
