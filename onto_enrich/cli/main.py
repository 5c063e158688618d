"""The `onto-enrich` command."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

import onto_enrich
from onto_enrich.cli.apply import apply
from onto_enrich.cli.evaluate import evaluate
from onto_enrich.cli.growing import enrich, grow, populate, relate
from onto_enrich.cli.notices import reporting, say
from onto_enrich.cli.push import push
from onto_enrich.cli.review import review
from onto_enrich.cli.terms import terms
from onto_enrich.errors import OntoEnrichError, UsageError

_FAILED, _USAGE, _INTERRUPTED = 1, 2, 130

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
for command in (grow, enrich, populate, relate, terms, evaluate, review, apply, push):
    app.command(short_help=(command.__doc__ or "").partition("\n")[0])(command)


@app.callback(invoke_without_command=True, subcommand_metavar="COMMAND [ARGS]...")
def _start(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Grow an OWL ontology from documents, with provenance and confidence on every axiom."""
    if version:
        print(f"onto-enrich {onto_enrich.__version__}")
        raise typer.Exit
    if not context.invoked_subcommand:
        typer.echo(context.get_help(), err=True)
        raise typer.Exit(_USAGE)
    context.with_resource(reporting())


def main() -> NoReturn:
    # A run makes millions of long-lived objects and hardly a cycle, so searching for cycles seldom pays.
    gc.set_threshold(5_000_000)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    code = run(sys.argv[1:])
    gc.freeze()  # or Python would search once more as it exits
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit code. A failure is one line on standard error."""
    try:
        code = app(list(arguments), prog_name="onto-enrich", standalone_mode=False)
        sys.stdout.flush()
    except KeyboardInterrupt, typer.Abort:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would flush again at exit
        return _FAILED
    except typer.TyperException as error:
        say(f"Error: {error.format_message()} (--help lists what can be given)")
        return error.exit_code
    except OntoEnrichError as error:
        say(f"Error: {error}")
        return _USAGE if isinstance(error, UsageError) else _FAILED
    except Exception as error:
        if os.environ.get("ONTO_ENRICH_DEBUG"):
            raise
        say(f"Error: {type(error).__name__}: {error} (set ONTO_ENRICH_DEBUG=1 to see where)")
        return _FAILED
    return code or 0
