"""Reading token files of every dialect into one model."""
