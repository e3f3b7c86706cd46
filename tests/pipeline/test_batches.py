import subprocess
import sys

import pytest

STOPS_EARLY = """
import multiprocessing, sys, spacy
from spacy_paraphrase.pipeline.batches import map_batches

multiprocessing.set_start_method(sys.argv[1])
nlp = spacy.blank("xx")
for _ in range(int(sys.argv[2])):
    results = map_batches(nlp, bytes, [20_000_000] * 20, workers=2)
    assert len(next(results)) == 20_000_000
    results.close()
print(len(multiprocessing.active_children()))
"""


@pytest.mark.parametrize(("method", "times"), [("fork", 8), ("spawn", 1)])
def test_stopping_while_workers_send_results_leaves_nothing_waiting(method, times):
    command = [sys.executable, "-c", STOPS_EARLY, method, str(times)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=90)
    assert (result.stdout, result.stderr) == ("0\n", "")
