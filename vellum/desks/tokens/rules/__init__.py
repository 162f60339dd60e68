"""The rules of the tokens desk."""
