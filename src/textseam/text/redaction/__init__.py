"""Mask what identifies a person or opens an account, so that a text can be shared."""
