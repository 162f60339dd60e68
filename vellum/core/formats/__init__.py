"""Reading and editing the file formats that people type."""
