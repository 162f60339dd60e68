"""One module for each group of commands. A module is imported only when it is used."""
