from loopcheck.cli import main

main(prog_name="loopcheck")
