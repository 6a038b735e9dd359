"""Reports to their problem, their solution and the fix within it."""
