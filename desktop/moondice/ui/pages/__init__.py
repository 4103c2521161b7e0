"""The pages of the GM's window. None imports another."""
