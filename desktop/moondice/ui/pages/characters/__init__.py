"""The Characters page: full sheets, and the guide that makes one."""
