"""What an audience may see, as plain data. `audience.Viewer` is the only filter."""
