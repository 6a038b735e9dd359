"""What goes into a case base: reports to split, the output of `split`, or ready cases."""
