"""Exports of tickets and other reports to tables, and tables to documents."""

from textseam.readers.reports.formats import read_table
from textseam.readers.reports.reading import read_reports, stream_reports
from textseam.readers.reports.table import Table

__all__ = ["Table", "read_reports", "read_table", "stream_reports"]
