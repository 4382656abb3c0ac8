from boostlab.cli import main

main()
