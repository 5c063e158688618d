"""The Python blocks of each page run in order, in a folder that holds the example and a run's proposals."""

import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

import onto_enrich
from tests.connectors import real_servers

ROOT = Path(__file__).parents[1]
EXAMPLE = Path("ontologies", "example")
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if BLOCK.search(page.read_text("utf-8"))
]
STORE = "http://localhost:7878/store"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / EXAMPLE, tmp_path / EXAMPLE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONTO_ENRICH_CACHE", str(tmp_path / "cache"))
    text = page.read_text("utf-8")
    # Blank lines keep the page's own line numbers in a traceback.
    blocks = ["\n" * text.count("\n", 0, block.start(1)) + block[1] for block in BLOCK.finditer(text)]
    if any('"proposals.jsonl"' in block for block in blocks):
        onto_enrich.grow(EXAMPLE / "commodities.ttl", EXAMPLE / "documents").save_proposals("proposals.jsonl")
    with ExitStack() as servers:
        if any(STORE in block for block in blocks):
            store = servers.enter_context(real_servers.oxigraph(tmp_path))
            blocks = [block.replace(STORE, store.data) for block in blocks]
        names = {"__name__": "__main__"}
        for block in blocks:
            exec(compile(block, str(page), "exec"), names)
