"""The default method: a built-in prior, refined by what is learnt from the corpus itself."""
