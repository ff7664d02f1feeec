from privml_cli.cli.app import main

main()
