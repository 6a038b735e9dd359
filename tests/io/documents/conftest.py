import pytest

from textseam.io.documents import parse_text, read_documents


def _outline(document):
    """Each block as (kind, text), after checking what is promised of all blocks."""
    covered = 0
    for block in document.blocks:
        text = document.text[block.start : block.end]
        assert covered <= block.start < block.end
        assert not document.text[covered : block.start].strip()
        assert text == text.strip()
        assert (block.kind == "heading") == (block.level > 0)
        assert (block.kind == "heading") == bool(block.title) or block.kind == "front_matter"
        covered = block.end
    assert not document.text[covered:].strip()
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


@pytest.fixture
def outline():
    return _outline


@pytest.fixture
def blocks():
    return lambda text, format="text": _outline(parse_text(text, format))


@pytest.fixture
def headings():
    return lambda document: [
        (block.level, block.title, block.anchor) for block in document.blocks if block.title
    ]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture
def read(write, notices):
    def read(name, content, **options):
        write(name, content)
        (document,) = read_documents([name], **options)
        _outline(document)
        return document

    return read
