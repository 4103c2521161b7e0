"""The rolls that any phase may call for."""
