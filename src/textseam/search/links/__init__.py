"""Link targets: the passages where documents explain each topic of a map."""
