"""Exports for iOS and Android apps."""
