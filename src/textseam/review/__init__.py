"""The local web page on which people correct splits, code documents and judge links."""
