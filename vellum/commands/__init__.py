"""Every command: arguments in, a result out. A module is imported only when it is used."""
