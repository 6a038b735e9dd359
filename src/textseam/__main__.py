from textseam.cli import main

main(prog_name="textseam")
