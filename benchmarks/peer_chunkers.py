"""Other libraries' segmenters, each as a function from a text and options to its chunks."""

import sqlite3
from functools import cache

import numpy as np
import semchunk
from chonkie import BaseEmbeddings
from chonkie import SemanticChunker as ChonkieChunker
from harness import CACHE
from langchain_experimental.text_splitter import SemanticChunker as LangChainChunker
from nltk.tokenize import TextTilingTokenizer

from textseam.text.encoder import load_encoder
from textseam.text.encoder.hub import DEFAULT_MODEL
from textseam.text.encoder.tokens import load_tokenizer
from textseam.text.stop_words import STOP_WORDS

BETWEEN_UNITS = "\n\n"


class Embeddings(BaseEmbeddings):
    """Our encoder as chonkie and LangChain expect one, with its vectors kept on disk."""

    dimension = 384

    def embed_batch(self, texts):
        texts = [" ".join(text.split()) for text in texts]  # the same tokens, and more hits
        if new := [text for text in dict.fromkeys(texts) if not _stored(text)]:
            vectors = load_encoder(DEFAULT_MODEL).encode(new).astype(np.float32)
            with _store() as store:
                pairs = zip(new, map(np.ndarray.tobytes, vectors), strict=True)
                store.executemany("INSERT INTO vectors VALUES (?, ?)", pairs)
        return [np.frombuffer(_stored(text)[0], np.float32) for text in texts]

    embed_documents = embed_batch

    def embed(self, text):
        return self.embed_batch([text])[0]

    def get_tokenizer(self):
        return lambda text: load_tokenizer(DEFAULT_MODEL).count(text)


@cache
def _store():
    store = sqlite3.connect(CACHE / "vectors.sqlite")
    store.execute("CREATE TABLE IF NOT EXISTS vectors (text PRIMARY KEY, vector)")
    return store


def _stored(text):
    return _store().execute("SELECT vector FROM vectors WHERE text = ?", [text]).fetchone()


def nltk_chunks(text, **options):
    try:
        return TextTilingTokenizer(stopwords=STOP_WORDS["en"], **options).tokenize(text)
    except ValueError:  # it refuses a text that is short for its window
        return [text]


def chonkie_chunks(text, **options):
    chunker = ChonkieChunker(Embeddings(), delim=[BETWEEN_UNITS], **options)
    return [chunk.text for chunk in chunker.chunk(text)]


def langchain_chunks(text, **options):
    chunker = LangChainChunker(Embeddings(), sentence_split_regex=BETWEEN_UNITS, **options)
    return chunker.split_text(text)


def semchunk_chunks(text, chunk_size):
    return semchunk.chunk(text, chunk_size, len)
