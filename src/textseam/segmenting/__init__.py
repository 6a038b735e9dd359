"""Long documents to passages of one topic each."""
