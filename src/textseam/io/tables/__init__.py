"""Rows with named columns, from any format."""
