"""Metrics, agreement and significance."""
