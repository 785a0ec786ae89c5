"""What the benchmarks share: fair timing, and tables."""

import gc
import itertools
import time
from collections.abc import Callable, Iterable, Mapping


def best_seconds(jobs: Mapping[str, Callable[[], object]], rounds: int = 15) -> dict[str, float]:
    """Each job's quickest run. The jobs take turns, so a busy spell slows them all alike."""
    best = dict.fromkeys(jobs, float("inf"))
    gc.disable()
    try:
        for _ in range(rounds):
            for name, job in jobs.items():
                started = time.perf_counter()
                job()
                best[name] = min(best[name], time.perf_counter() - started)
    finally:
        gc.enable()
    return best


def print_table(title: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    header = list(header)
    print(f"\n{title}\n")
    for row in itertools.chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def at_least(ratio: float, target: float) -> list[str]:
    return [f"{ratio:.1f}×", f"at least {target:g}×", "met" if ratio >= target else "MISSED"]


def at_most(ratio: float, target: float, unit: str = "×") -> list[str]:
    verdict = "met" if ratio <= target else "MISSED"
    return [f"{ratio:.2f}{unit}", f"at most {target:g}{unit}", verdict]
