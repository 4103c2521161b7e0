"""The table between rolls: evenings, phases, edits by hand, homebrew and switches."""
