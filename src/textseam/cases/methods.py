"""The ranking methods' names, apart from `index` so that help can list them at once."""

METHODS = "auto", "bm25", "cosine", "translation"
