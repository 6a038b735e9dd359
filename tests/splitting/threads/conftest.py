import pytest

import textseam


@pytest.fixture(scope="session")
def thread():
    """A row from lines such as "agent|Replaced it."."""

    def thread(*lines, **fields):
        pairs = (line.split("|", 1) for line in lines)
        return {"messages": [{"author": author, "text": text} for author, text in pairs], **fields}

    return thread


@pytest.fixture(scope="session")
def split_one(thread):
    return lambda *lines, **fields: textseam.split(thread(*lines, **fields))[0]
