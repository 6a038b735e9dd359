import pytest

pytest.importorskip("langchain_text_splitters")

from langchain_core.documents import Document

import textseam
from textseam.langchain import TopicSplitter
from textseam.text.digest import text_hash


def test_chunks_are_the_segments(examples):
    text = (examples / "handbook.md").read_text(encoding="utf-8")
    splitter = TopicSplitter(chunk_size=400, chunk_overlap=80, encoder="none")
    segments = textseam.segment(text, max_chars=400, overlap=80, encoder="none")
    assert splitter.split_text(text) == [segment.text for segment in segments]
    for chunk in splitter.create_documents([text]):
        start, end = chunk.metadata["start_index"], chunk.metadata["end_index"]
        assert text[start:end] == chunk.page_content


def test_each_chunk_has_its_own_documents_metadata():
    documents = [
        Document("", metadata={"source": "empty"}),
        Document("# Pets\n\n## Cats\n\nCats purr.", metadata={"keywords": ["own"]}),
    ]
    (chunk,) = TopicSplitter(encoder="none").transform_documents(documents)
    assert "purr" in chunk.metadata.pop("segment_keywords")
    expected = {"keywords": ["own"], "headings": "Pets > Cats", "start_index": 0, "end_index": 27}
    expected |= {"start_line": 1, "end_line": 5, "cut_reason": "start"}
    assert chunk.metadata == expected | {"content_hash": text_hash(chunk.page_content)}
    assert chunk.metadata["keywords"] is not documents[1].metadata["keywords"]


def test_repeated_text_keeps_its_place():
    splitter = TopicSplitter(chunk_overlap=20, method="sections")
    chunks = splitter.create_documents(["# Cats\n\nCats purr.\n\n" * 3])
    assert [chunk.metadata["start_index"] for chunk in chunks] == [0, 20, 40]


def test_sizes_follow_the_length_function():
    splitter = TopicSplitter(4, length_function=lambda text: len(text.split()), encoder="none")
    assert splitter.split_text("Cats purr at night. Dogs bark all day.") == [
        "Cats purr at night.",
        "Dogs bark all day.",
    ]


@pytest.mark.parametrize("setting", [{"format": "html"}, {"size": 9}])
def test_bad_settings_are_refused_at_once(setting):
    with pytest.raises(textseam.InputError, match=next(iter(setting))):
        TopicSplitter(**setting)


@pytest.mark.parametrize(
    ("settings", "chunks"),
    [
        ({"keep_separator": True}, ["# A\n\nOne.", "# B\n\nTwo."]),
        ({"strip_whitespace": False}, [" # A\n\nOne.", "# B\n\nTwo.\n"]),
        (
            {"strip_whitespace": False, "keep_separator": "end"},
            [" # A\n\nOne.\n\n", "# B\n\nTwo.\n"],
        ),
        (
            {"strip_whitespace": False, "keep_separator": True},
            [" # A\n\nOne.", "\n\n# B\n\nTwo.\n"],
        ),
        ({"strip_whitespace": False, "chunk_size": 9}, ["# A\n\nOne.", "# B\n\nTwo."]),
    ],
)
def test_white_space_is_kept_as_langchain_asks(settings, chunks):
    splitter = TopicSplitter(encoder="none", **settings)
    assert splitter.split_text(" # A\n\nOne.\n\n# B\n\nTwo.\n") == chunks


def test_chunks_that_stand_alone():
    header = "| Pump | Flow |\n|---|---|\n"
    text = f"---\ntitle: Pumps\ntags: [wet]\nlang: en\n---\n{header}" + "| P | 5 |\n" * 20
    splitter = TopicSplitter(100, with_headings=True, encoder="none")
    _, *later = splitter.create_documents([text], [{"lang": "own"}])
    assert later[-1].metadata["end_line"] == 27
    for chunk in later:
        own = text[chunk.metadata["start_index"] : chunk.metadata["end_index"]]
        assert chunk.page_content == f"Pumps\n\n{header}{own}"
        assert len(chunk.page_content) <= 100
        assert (chunk.metadata["tags"], chunk.metadata["lang"]) == ('["wet"]', "own")
