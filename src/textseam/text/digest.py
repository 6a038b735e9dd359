"""The hash that names a segment, and ties a stored label to the text it was made for."""

import hashlib


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
