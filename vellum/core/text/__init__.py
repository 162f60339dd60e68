"""Bytes to text, and the signs that they were read in the wrong encoding."""
