import re
import sys

import pytest

from textseam import InputError
from textseam.linking.topic_maps import Topic, in_tree_order, read_topics, topics_from

SKOS = "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"


@pytest.fixture
def read(tmp_path):
    def read(name, content, language="en"):
        (tmp_path / name).write_bytes(content.encode())
        return read_topics(tmp_path / name, language)

    return read


def tree(topics):
    return [(topic.label, depth) for topic, depth in in_tree_order(topics)]


@pytest.mark.parametrize(
    "outline",
    [
        "Pets\n  Cats\n    Fur\n  Dogs\nDisks",
        "\ufeffPets\r\n\tCats\r\n\r\n\t\tFur\r\n\tDogs\r\nDisks\r\n",
        "- Pets\n  * Cats\n    1. Fur\n  * Dogs\n---\n- Disks",
        "# Pets\n## Cats\n- Fur\n## Dogs\n# Disks",
        "1. Pets\n1.1 Cats\n1.1.1 Fur\n1.2. Dogs\n2. Disks",
    ],
)
def test_outlines_nest(read, outline):
    topics = read("map.txt", outline)
    assert tree(topics) == [("Pets", 0), ("Cats", 1), ("Fur", 2), ("Dogs", 1), ("Disks", 0)]
    assert topics[2].id == "Pets > Cats > Fur"


def test_an_outline_keeps_labels_that_look_like_its_own_marks(read):
    topics = read("map.txt", "802.11 networks\n2.4 GHz band\nstd::vector\n|| operator")
    assert [t.label for t in topics] == [
        "802.11 networks",
        "2.4 GHz band",
        "std::vector",
        "|| operator",
    ]


def test_an_outline_line_has_synonyms_and_a_definition(read):
    expected = Topic("Cats", "Cats", ("felines", "moggies"), "They purr.")
    assert read("map.txt", "Cats | felines | moggies :: They purr.") == [expected]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.csv", "ID,Label,Alt labels,Broader\n1,Pets,,\n2,Cats,felines|moggies,Pets\n"),
        ("m.csv", 'id;prefLabel;synonyms;parent\n1;Pets;;\n;;;\n2;Cats;"felines; moggies";1\n'),
        (
            "m.jsonl",
            '{"id": 1, "label": "Pets"}\n'
            '{"id": 2, "label": "Cats", "synonyms": ["felines", "moggies"], "parent": 1}',
        ),
    ],
)
def test_tables(read, name, content):
    cats = Topic("2", "Cats", ("felines", "moggies"), "", ("1",))
    assert read(name, content) == [Topic("1", "Pets"), cats]


def test_a_parent_without_a_row_becomes_a_topic():
    assert tree(topics_from([{"label": "Cats", "parent": "Pets"}])) == [("Pets", 0), ("Cats", 1)]


def test_one_label_may_stand_under_two_parents():
    topics = topics_from([{"label": "Fur", "parent": "Cats"}, {"label": "Fur", "parent": "Dogs"}])
    assert [topic.id for topic in topics] == ["Cats", "Cats > Fur", "Dogs", "Dogs > Fur"]


def test_a_cycle_loses_no_topic():
    topics = topics_from([{"label": "A", "parent": "B"}, {"label": "B", "parent": "A"}])
    assert tree(topics) == [("A", 0), ("B", 1)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("m.csv", "id,label\n1,Cats\n2,\n", "m.csv, line 3: no label"),
        ("m.csv", "id,label\n1,Cats\n1,Dogs\n", "m.csv, line 3: a second topic '1'"),
        ("m.txt", "\n", "m.txt: no topics"),
        ("m.jsonld", "{}", "m.jsonld: not a topic map"),
    ],
)
def test_bad_maps(read, name, content, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(name, content)


def test_skos_without_rdflib_names_the_remedy(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "rdflib", None)
    with pytest.raises(InputError, match="pip install rdflib"):
        read("map.ttl", SKOS)


class TestSkos:
    @pytest.fixture(autouse=True)
    def _rdflib(self):
        pytest.importorskip("rdflib")

    def test_labels_come_in_the_language_of_the_documents(self, read):
        content = f"""{SKOS}
            <urn:all> a s:ConceptScheme ; s:prefLabel "All" .
            <urn:pets> s:prefLabel "Pets"@en ; s:narrower <urn:cats> .
            <urn:cats> s:prefLabel "Cats"@en-GB, "Katzen"@de ; s:altLabel "felines"@en ;
                s:definition "They purr."@en ; s:broader <urn:elsewhere> ."""
        cats = Topic("urn:cats", "Cats", ("felines",), "They purr.", ("urn:pets",))
        assert read("map.ttl", content) == [cats, Topic("urn:pets", "Pets")]
        assert [topic.names for topic in read("map.ttl", content, "de")] == [("Katzen",), ("Pets",)]

    @pytest.mark.parametrize("kind", ["Collection", "OrderedCollection"])
    def test_a_collection_is_no_topic(self, read, kind):
        content = f"""{SKOS} <urn:cats> s:prefLabel "Cats" .
            <urn:by-size> a s:{kind} ; s:prefLabel "By size" ; s:memberList (<urn:cats>) ."""
        assert read("map.ttl", content) == [Topic("urn:cats", "Cats")]

    @pytest.mark.parametrize(
        "note",
        [
            's:definition [ r:value "They purr."@en, "Sie schnurren."@de ; s:note "Draft" ] .',
            's:definition <urn:note> . <urn:note> r:value "They purr." .',
            's:definition <https://x.test/cats.html> ; s:scopeNote "They purr." .',
        ],
    )
    def test_a_definition_may_be_a_resource(self, read, note):
        content = f"""{SKOS} @prefix r: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
            <urn:cats> s:prefLabel "Cats" ; {note}"""
        assert read("map.ttl", content) == [Topic("urn:cats", "Cats", (), "They purr.")]

    def test_bad_turtle_names_its_line(self, read):
        with pytest.raises(InputError, match=r"map\.ttl, line 3: not valid Turtle"):
            read("map.ttl", f'{SKOS}<a> s:prefLabel "A" .\n<b> x:prefLabel "B" .')

    def test_xml_reads_no_other_file(self, read, tmp_path):
        (tmp_path / "other.txt").write_text("private")
        content = f"""<!DOCTYPE r [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>
            <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
                   xmlns:s="http://www.w3.org/2004/02/skos/core#">
            <s:Concept r:about="#cats"><s:prefLabel>Cats&other;</s:prefLabel></s:Concept></r:RDF>"""
        assert read("map.rdf", content) == [Topic("#cats", "Cats")]

    def test_the_example_maps_agree(self, examples):
        skos, outline = (read_topics(examples / name) for name in ("topics.ttl", "topics.txt"))
        assert sorted(tree(skos)) == sorted(tree(outline))
