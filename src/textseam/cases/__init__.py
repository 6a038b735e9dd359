"""The case base: what fixed this last time?"""
