"""The windows. They draw the campaign, and leave every change to the rules."""
