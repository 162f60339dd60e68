"""One module for each part of vellum that has targets."""
