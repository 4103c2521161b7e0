"""A dice tower on a serial port: bytes become lines, and lines become throws."""
