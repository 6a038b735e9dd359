"""`segment` as a LlamaIndex node parser. This module is public."""

from collections.abc import Sequence
from typing import Any

from textseam._core.extras import require
from textseam.segmenting.chunks import HASH, Chunker, chunk_lines, chunk_metadata, front_matter_of
from textseam.segmenting.result import Segment
from textseam.text.digest import text_hash

require("llama_index.core", "llamaindex")

from llama_index.core.node_parser import NodeParser  # noqa: E402
from llama_index.core.node_parser.node_utils import build_nodes_from_splits  # noqa: E402
from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode  # noqa: E402

__all__ = ["TopicNodeParser"]


class TopicNodeParser(NodeParser):
    """Cuts where the topic changes. Takes a `NodeParser`'s arguments and `textseam.segment`'s.

    Each node's text is its source document's `text[start_char_idx:end_char_idx]`;
    `with_headings` puts its headings, and a table's header or a fence, around that.
    """

    settings: dict[str, Any]  # a field, so that a pipeline's cache tells parsers apart

    def __init__(self, **arguments: Any) -> None:
        fields = {name: arguments.pop(name) for name in arguments.keys() & NodeParser.model_fields}
        fields["settings"] = arguments.pop("settings", {}) | arguments
        Chunker(**fields["settings"])  # refuses bad ones
        super().__init__(**fields)

    @classmethod
    def class_name(cls) -> str:
        return "TopicNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        texts = [node.get_content(MetadataMode.NONE) for node in nodes]
        groups = zip(nodes, Chunker(**self.settings).segments_of_each(texts), strict=True)
        return [child for parent, pieces in groups for child in self._children(parent, pieces)]

    def _children(self, parent: BaseNode, pieces: list[Segment]) -> list[TextNode]:
        texts = [piece.text_with_headings or piece.text for piece in pieces]
        children = build_nodes_from_splits(texts, parent, id_func=self.id_func)
        # A node from an earlier parser lies somewhere inside the source document.
        origin = getattr(parent, "start_char_idx", None) if parent.source_node else 0
        for child, piece in zip(children, pieces, strict=True):
            if origin is not None:
                child.start_char_idx, child.end_char_idx = origin + piece.start, origin + piece.end
            if self.include_metadata:
                _describe(child, piece, parent)
        return children

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # The inherited method searches for each node's text, and is misled by repeated text.
        spans = [(n, n.start_char_idx, n.end_char_idx) for n in nodes if isinstance(n, TextNode)]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in spans:
            node.start_char_idx, node.end_char_idx = start, end
            if self.include_metadata:  # only now does it hold its document's too
                node.metadata[HASH] = text_hash(node.get_content(MetadataMode.EMBED))
        return nodes


def _describe(node: TextNode, piece: Segment, parent: BaseNode) -> None:
    """Of all that is added, a model sees only the headings, and those only once."""
    fields = front_matter_of(piece).items()
    own: dict[str, Any] = {key: value for key, value in fields if key not in parent.metadata}
    own |= {key: text for key, text in chunk_metadata(piece).items() if text}
    if not parent.source_node:
        own |= chunk_lines(piece)
    elif "start_line" in parent.metadata:
        above = parent.metadata["start_line"] - 1
        own |= {key: above + line for key, line in chunk_lines(piece).items()}
    node.metadata = own
    hidden = [key for key in (*own, HASH) if key != "headings" or piece.text_with_headings]
    node.excluded_embed_metadata_keys += hidden
    node.excluded_llm_metadata_keys += hidden
