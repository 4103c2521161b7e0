"""A small ray tracer for dice on tables, and the random scenes that it draws."""
