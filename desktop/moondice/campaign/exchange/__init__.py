"""Importing and exporting a campaign, or parts of one."""
