"""`python -m onto_enrich` is the `onto-enrich` command."""

from onto_enrich.cli.main import main

if __name__ == "__main__":
    main()
