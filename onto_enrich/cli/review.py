"""The `review` command."""

import os
import sys
from contextlib import suppress
from typing import Annotated, Any

from typer import Option

from onto_enrich.cli.apply import ProposalsArgument
from onto_enrich.cli.notices import say
from onto_enrich.cli.options import Module, OntologyArgument, Output, with_options
from onto_enrich.cli.outputs import check_outputs


@with_options("id_range", "reasoner")
def review(
    ontology: OntologyArgument,
    proposals: ProposalsArgument,
    output: Output = None,
    module: Module = False,
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="The port; 0 takes a free one.")] = 0,
    browser: Annotated[bool, Option(" /--no-browser", help="Only print the link.", show_default=False)] = True,
    **options: Any,
) -> None:
    """Decide on proposals in a local web page."""
    from onto_enrich.review.server import ReviewServer
    from onto_enrich.review.session import Session

    check_outputs({"PROPOSALS": proposals, "-o": output}, [])
    session = Session(ontology, proposals, output, module=module, **options)
    with ReviewServer(session, port) as server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        say(f"Open the link above. Each decision is saved to {proposals} at once; Ctrl-C stops.")
        if browser:
            _open(server.url)
        server.serve_forever()


def _open(url: str) -> None:
    import threading
    import webbrowser

    # With no display, Python would start a text browser in this terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
