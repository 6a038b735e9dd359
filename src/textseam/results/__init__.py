"""The results of any job, as dataframes and as files."""
