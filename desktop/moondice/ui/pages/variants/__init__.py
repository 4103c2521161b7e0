"""The variants' widgets. Each fills a named slot, so that no other view names a variant."""
