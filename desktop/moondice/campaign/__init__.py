"""The open campaign: storage, undo, content packs, import and export."""
