"""The text core: documents, spans, sentences and terms."""
