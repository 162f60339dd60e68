"""`vellum import --update`: brings a revised manuscript back into its book."""
