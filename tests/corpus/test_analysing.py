import subprocess
import sys

import pytest

from onto_enrich.cache import Cache
from onto_enrich.corpus import analysing
from onto_enrich.corpus.analysis import analyse_texts
from onto_enrich.corpus.pieces import cut
from onto_enrich.errors import UsageError
from tests.corpus.analyses import MANY, analysed, as_bytes

TEXTS = ["Tin fell. Zinc rose.", "😀 Côte d’Ivoire\r\n\r\nCocoa", " "]


def test_a_later_run_analyses_only_the_new_documents(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(analysing, "analyse_texts", lambda texts: seen.extend(texts) or analyse_texts(texts))
    assert as_bytes(analysed(TEXTS, cache=Cache(tmp_path))) == as_bytes(analyse_texts(TEXTS))
    more = ["Lead is new.", *TEXTS]
    assert as_bytes(analysed(more, cache=Cache(tmp_path))) == as_bytes(analyse_texts(more))
    assert seen == [*TEXTS, "Lead is new."]


@pytest.mark.parametrize("between", ["\n\n", " "])
def test_a_long_text_is_analysed_as_if_whole(between):
    text = between.join(f"Cargo {number} of 😀 tin left the port." for number in range(40_000))
    assert as_bytes(analysed([text])) == as_bytes(analyse_texts([text]))


@pytest.mark.parametrize("text", ["x" * 100, "tin " * 50, "a\n\nb. C\n" * 20, ""])
def test_pieces_are_bounded_and_lose_nothing(text):
    pieces = cut(text, 16)
    assert "".join(pieces) == text and max(map(len, pieces)) <= 16


def test_any_number_of_jobs_gives_the_same_bytes():
    assert as_bytes(analysed(MANY, jobs=3)) == as_bytes(analysed(MANY, jobs=1))
    with pytest.raises(UsageError, match="--jobs"):
        analysed(TEXTS, jobs=0)


def test_jobs_are_safe_in_a_script_with_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, operator\n"
        "from onto_enrich.corpus.workers import on_cores\n"
        "print('started', flush=True)\n"
        "print(os.getpid() in dict(on_cores(operator.call, [os.getpid] * 4, 2)).values())\n"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True, timeout=120)
    assert (run.stdout, run.stderr) == ("started\nFalse\n", "")
