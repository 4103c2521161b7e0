"""What several pages use. No page imports another, so anything that two need is here."""
