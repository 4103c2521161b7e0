"""What a campaign holds: plain frozen data, with only the invariants that always hold."""
