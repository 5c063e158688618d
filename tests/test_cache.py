import random
import subprocess
import sys

import pytest

from onto_enrich import cache as caching
from onto_enrich.cache import Cache, open_cache


def stored(folder):
    (path,) = folder.iterdir()
    return path


def test_values_come_back_in_a_later_run_and_only_in_their_namespace(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_CACHE", str(tmp_path / "moved"))
    items = {f"clé {number}": bytes([number % 256]) * number for number in range(1200)}
    open_cache(True).put_many("a", items)
    assert Cache(tmp_path / "moved").get_many("a", iter([*items, "other"])) == items
    assert open_cache(True).get_many("b", items) == {}


def test_a_disabled_cache_leaves_no_trace(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTO_ENRICH_CACHE", str(tmp_path / "cache"))
    cache = open_cache(False)
    cache.put_many("a", {"k": b"v"})
    assert (cache.get_many("a", ["k"]), list(tmp_path.iterdir())) == ({}, [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_it_is_private_and_holds_no_keys(tmp_path):
    Cache(tmp_path / "cache").put_many("a", {"a secret sentence": b"v"})
    path = stored(tmp_path / "cache")
    assert (path.parent.stat().st_mode & 0o777, path.stat().st_mode & 0o777) == (0o700, 0o600)
    assert b"secret" not in path.read_bytes()


@pytest.mark.parametrize("seed", range(60))
def test_damage_never_gives_a_wrong_value_and_is_mended(tmp_path, seed):
    chance = random.Random(seed)
    items = {str(number): chance.randbytes(100) for number in range(100)}
    Cache(tmp_path).put_many("a", items)
    data = bytearray(stored(tmp_path).read_bytes())
    for _ in range(chance.choice([1, 5, 200])):
        data[chance.randrange(chance.choice([100, 4096, len(data)]))] = chance.randrange(256)
    stored(tmp_path).write_bytes(data[: len(data) // 2] if seed % 10 == 0 else data)
    assert Cache(tmp_path).get_many("a", items).items() <= items.items()
    for _ in range(2):
        Cache(tmp_path).put_many("a", items)
        found = Cache(tmp_path).get_many("a", items)
    assert found == items


def test_what_was_used_longest_ago_goes_first(tmp_path, monkeypatch):
    cache = Cache(tmp_path, limit=200_000)
    for hour in range(60):
        monkeypatch.setattr(caching, "_hour", lambda hour=hour: hour)
        cache.put_many("a", {str(hour): bytes(10_000)})
        assert cache.get_many("a", ["0"])
    assert stored(tmp_path).stat().st_size <= 200_000
    assert set(cache.get_many("a", ["0", "1", "30", "59"])) == {"0", "59"}


def test_a_folder_that_cannot_be_used_costs_one_notice(tmp_path, caplog):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache")
    cache.put_many("a", {"k": b"v"})
    assert cache.get_many("a", ["k"]) == {}
    assert len(caplog.messages) == 1 and "ONTO_ENRICH_CACHE" in caplog.text


def test_runs_share_it(tmp_path):
    script = """if True:
        import pathlib, sys
        from onto_enrich.cache import Cache
        cache = Cache(pathlib.Path(sys.argv[1]))
        for number in range(100):
            cache.put_many("a", {f"{sys.argv[2]}{number}": bytes(5000), "both": b"same"})
            assert cache.get_many("a", ["both"]) == {"both": b"same"}"""
    runs = [subprocess.Popen([sys.executable, "-c", script, tmp_path, name], stderr=subprocess.PIPE) for name in "xyz"]
    assert [run.communicate()[1] for run in runs] == [b""] * 3
    assert len(Cache(tmp_path).get_many("a", [f"{name}{number}" for name in "xyz" for number in range(100)])) == 300
