"""Taking a campaign, or parts of one, in and out."""
