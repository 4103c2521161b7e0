"""Other tools' files. Each module here is one `Format`, and gives the same plain `Found`."""
