"""A design under review: its prospects, assay, panel and hand-off."""
