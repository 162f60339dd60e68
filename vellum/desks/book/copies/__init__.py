"""A packet for Word or for an e-reader, and the Word copy as it comes back."""
