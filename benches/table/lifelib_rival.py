"""Times python-lifelib. The arguments are `run FILE GENERATIONS` or `soups COUNT`."""

import json
import sys
import time

import lifelib

tree = lifelib.load_rules("b3s23").lifetree(memory=2000)
start = time.perf_counter()
if sys.argv[1] == "run":
    population = tree.load(sys.argv[2])[int(sys.argv[3])].population
else:
    soups = (tree.hashsoup("b3s23", "C1", str(seed)) for seed in range(int(sys.argv[2])))
    population = sum(soup[4096].population for soup in soups)
print(json.dumps({"seconds": time.perf_counter() - start, "population": population}))
