"""Word documents. ODT and RTF are put into Word's terms, and read by the same code."""
