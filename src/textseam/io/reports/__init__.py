"""Exports of tickets and other reports to tables, and tables to documents."""

from textseam.io.reports.reading import read_reports, stream_reports
from textseam.io.tables.formats import read_table
from textseam.io.tables.table import Table

__all__ = ["Table", "read_reports", "read_table", "stream_reports"]
