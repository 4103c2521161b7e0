"""What happens on a character's sheet."""
