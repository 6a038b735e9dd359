import pickle

import pytest

pytest.importorskip("llama_index.core")

from llama_index.core import Document, MockEmbedding
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.schema import MetadataMode

from textseam.llamaindex import TopicNodeParser

PETS = "# Cats\n\nCats purr.\n\nCats sleep.\n\n# Dogs\n\nDogs bark.\n\nDogs dig."


def spans(nodes):
    return [(node.start_char_idx, node.end_char_idx) for node in nodes]


def test_nodes_know_their_source_and_neighbours():
    documents = [Document(text=""), Document(text=PETS, id_="pets", metadata={"shelf": 3})]
    cats, dogs = TopicNodeParser(encoder="none").get_nodes_from_documents(documents)
    assert spans([cats, dogs]) == [(0, 31), (33, 62)]
    assert dogs.ref_doc_id == "pets"
    assert (cats.next_node.node_id, dogs.prev_node.node_id) == (dogs.node_id, cats.node_id)
    assert "bark" in dogs.metadata["segment_keywords"]
    assert dogs.get_content(MetadataMode.EMBED) == f"shelf: 3\nheadings: Dogs\n\n{PETS[33:]}"
    assert documents[1].excluded_embed_metadata_keys == []


def test_text_that_the_node_before_holds_too_keeps_its_place():
    document = Document(text="Dogs bark. Cats purr.\n\nCats purr.")
    assert spans(TopicNodeParser(method="paragraphs")([document])) == [(0, 21), (23, 33)]


def test_after_another_parser_offsets_still_count_in_the_document():
    steps = [TopicNodeParser(method="sections"), TopicNodeParser(max_chars=20, encoder="none")]
    pipeline = IngestionPipeline(transformations=[*steps, MockEmbedding(embed_dim=2)])
    nodes = pipeline.run(documents=[Document(text=PETS, id_="pets")])
    assert [PETS[start:end] for start, end in spans(nodes)] == [node.text for node in nodes]
    assert [node.metadata["headings"] for node in nodes] == ["Cats", "Cats", "Dogs", "Dogs"]
    assert {node.ref_doc_id for node in nodes} == {"pets"}


def test_the_usual_arguments_apply():
    parser = TopicNodeParser(encoder="none", include_metadata=False, id_func=lambda i, _: f"n{i}")
    nodes = parser([Document(text=PETS, metadata={"shelf": 3})])
    assert [(node.node_id, node.metadata) for node in nodes] == [("n0", {}), ("n1", {})]


def test_settings_survive_the_trip_to_a_worker():
    parser = pickle.loads(pickle.dumps(TopicNodeParser(max_chars=20, encoder="none")))
    assert parser.to_dict()["settings"] == {"max_chars": 20, "encoder": "none"}


def test_nodes_that_stand_alone():
    text = "---\ntitle: Setup\nlang: en\nweight: 2\n---\n```sh\n" + "make all\n" * 20 + "```"
    parser = TopicNodeParser(max_chars=80, with_headings=True, encoder="none")
    _, *later = parser([Document(text=text, metadata={"lang": "own"})])
    assert later[-1].metadata["end_line"] == 27
    for node in later:
        assert node.get_content(MetadataMode.EMBED) == f"lang: own\n\n{node.text}"
        assert node.text.startswith("Setup\n\n```sh\nmake all\n")
        assert node.text.endswith("make all\n```")
        assert text[node.start_char_idx : node.end_char_idx] in node.text
        assert node.metadata["weight"] == 2


def test_the_hash_follows_the_headings_that_are_embedded():
    def hashes(text):
        nodes = TopicNodeParser(method="paragraphs")([Document(text=text)])
        return {node.metadata["content_hash"] for node in nodes}

    assert len(hashes(PETS) & hashes(PETS.replace("# Dogs", "# Hounds"))) == 2
