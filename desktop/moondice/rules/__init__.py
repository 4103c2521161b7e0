"""The game's rules, as pure functions. Private, like every subpackage of moondice."""
