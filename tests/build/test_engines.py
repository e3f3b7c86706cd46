"""The same collection from any engine, and builds that are cut short or overlap."""

import errno
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from threading import Timer

import numba
import pytest

from spacy_paraphrase import Collection, ParaphraseError
from spacy_paraphrase.build import Settings, Sources, build_collection, open_build, shards
from spacy_paraphrase.build.engines import open_engine
from spacy_paraphrase.build.workspace import Workspace
from tests.build.corpora import random_corpus, random_text, write_corpus, write_lines


@pytest.fixture
def sources(tmp_path, many_shards):
    bitext, _ = write_corpus(tmp_path, "a", "fr", random_corpus(1, 300))
    return Sources(bitexts=(bitext,), mono=(write_lines(tmp_path / "mono.txt", random_text(1, 300)),))


@pytest.fixture
def expected(sources, tmp_path):
    build_collection(tmp_path / "expected", sources, workers=1)
    return contents(tmp_path / "expected")


def contents(path):
    collection = Collection.open(path)
    assert collection.counts["harvested"]
    return collection.generation, collection.manifest["steps"]


def redone(path, sources, *overrides):
    log = []
    build_collection(path, sources, Settings.load(overrides=overrides), workers=1, log=log.append)
    return [line.split(":")[0] for line in log if line.endswith(" s")]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_local_processes_give_the_same_collection(sources, expected, tmp_path):
    build_collection(tmp_path / "built", sources, workers=3)
    assert contents(tmp_path / "built") == expected


def test_a_dask_cluster_gives_the_same_collection_though_a_worker_is_killed(sources, expected, tmp_path):
    from distributed import Client, LocalCluster

    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(**options) as cluster, Client(cluster, set_as_default=False) as client:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "dask", "worker", address, "--no-nanny", "--no-dashboard"]
        command += ["--nthreads=1", "--host=127.0.0.1", f"--local-directory={tmp_path}"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        victim = workers[0]

        def log(message):
            # Frozen first, so that it is killed with tasks of the next step in hand.
            if message.startswith("Align"):
                victim.send_signal(signal.SIGSTOP)
                Timer(1.5, victim.kill).start()

        try:
            client.wait_for_workers(2, timeout=120)
            build_collection(tmp_path / "built", sources, scheduler=address, log=log)
            assert victim.wait(10) == -signal.SIGKILL
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert contents(tmp_path / "built") == expected


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_build_goes_on_from_its_last_shard(sources, tmp_path, monkeypatch, failure):
    written, write, fsync = [], shards.Shard.write, os.fsync

    def counting(shard, parts):
        write(shard, parts)
        written.append(shard.path.name)

    def failing(descriptor):
        if sum(name.startswith("prune") for name in written) == 2:
            raise failure
        fsync(descriptor)

    monkeypatch.setattr(shards.Shard, "write", counting)
    build_collection(tmp_path / "whole", sources, workers=1)
    whole, written[:] = written[:], []
    with monkeypatch.context() as patch, pytest.raises(type(failure)):
        patch.setattr(os, "fsync", failing)
        build_collection(tmp_path / "built", sources, workers=1)
    assert 0 < len(written) < len(whole)
    build_collection(tmp_path / "built", sources, workers=1)
    assert written == whole
    assert contents(tmp_path / "built") == contents(tmp_path / "whole")


def test_a_killed_build_leaves_no_worker_and_no_lock(sources, tmp_path):
    import psutil

    big = write_lines(tmp_path / "big.txt", random_text(2, 2000))
    command = [sys.executable, "-m", "spacy_paraphrase", "build", tmp_path / "built", "--workers=2"]
    command += [
        "--bitext",
        "fr={},{}".format(*sources.bitexts[0].paths),
        "--mono",
        sources.mono[0],
        "--mono",
        big,
    ]
    process = psutil.Popen(command, stderr=subprocess.DEVNULL)
    wait_until(lambda: len(process.children()) >= 2)
    workers = process.children()
    process.kill()
    process.wait()
    wait_until(lambda: not any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers))
    sources = replace(sources, mono=(*sources.mono, big))
    assert "Tokenise (fr)" not in redone(tmp_path / "built", sources)
    build_collection(tmp_path / "whole", sources, workers=1)
    assert contents(tmp_path / "built") == contents(tmp_path / "whole")


def die(number):
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_killed_worker_gets_a_message(tmp_path):
    with pytest.raises(ParaphraseError, match="worker process was killed"), open_engine(2) as engine:
        Workspace(tmp_path, engine).step("", dying_step)


def dying_step(tasks):
    return tasks.map("", die, [(1,), (2,)])[0]


def test_a_change_redoes_only_what_depends_on_it(sources, tmp_path):
    path = tmp_path / "built"
    assert "Align (fr)" in redone(path, sources)
    assert redone(path, sources) == ["Write the collection"]
    assert redone(path, sources, "harvest.min_reliability=0.1") == ["Harvest", "Write the collection"]
    assert redone(path, sources, "seeds.th_p=0.05")[0] == "Pivot and filter"
    write_lines(sources.mono[0], random_text(2, 300))
    steps = redone(path, sources, "seeds.th_p=0.05")
    assert steps[:3] == ["Tokenise (monolingual)", "Join the monolingual text", "Compare contexts"]
    assert len(list(Path(f"{path}.work").glob("pivot-*"))) == 1


def test_two_builds_cannot_share_a_work_folder(sources, tmp_path):
    with (
        open_build(tmp_path / "built", sources, workers=1),
        pytest.raises(ParaphraseError, match="Another build"),
    ):
        build_collection(tmp_path / "built", sources, workers=1)


def test_an_open_collection_outlives_a_rebuild(sources, tmp_path):
    path = tmp_path / "built"
    redone(path, sources)
    running, before = Collection.open(path), Collection.open(path).lookup("system")
    for th_p in (0.3, 0.35):
        redone(path, sources, f"seeds.th_p={th_p}")
    assert running.lookup("system") == before != Collection.open(path).lookup("system")


def compiling_task():
    return {"sum": numba.njit(lambda a, b: a + b)(1, 2)}


def test_compiling_is_announced_once(tmp_path):
    said = []
    workspace = Workspace(tmp_path, log=said.append)
    for number in range(2):
        assert workspace.step("Add", lambda tasks, _: tasks.run("", compiling_task), number)["sum"] == 3
    assert [line.startswith("Compiling") for line in said] == [True, False, False]
