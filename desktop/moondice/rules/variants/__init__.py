"""Changes to the published rules that a campaign can switch on. `catalogue.py` lists them."""
