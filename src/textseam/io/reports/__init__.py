"""Files and folders of any format to reports."""

from textseam.io.reports.reading import read_reports, stream_reports

__all__ = ["read_reports", "stream_reports"]
