"""The book as a reader will see it, from which packets and exports are made."""
