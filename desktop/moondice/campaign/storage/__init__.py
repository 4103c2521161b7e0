"""The one file that is a campaign: reading and saving it, recovering it, and backing it up."""
