"""The variants' widgets. Each fills a named place, so that no other view names a variant."""
