"""What every page for a person shares: its store on their device, and its way of saving."""
