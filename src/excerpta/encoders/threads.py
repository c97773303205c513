"""How many threads are worth starting."""

import math
import os
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")


def thread_count(cgroup: Path = _CGROUP) -> int:
    """`EXCERPTA_THREADS`, or the cores that this process may use.

    ONNX Runtime would count the host's cores, and a container with a CPU quota then stalls.
    """
    if (chosen := os.environ.get("EXCERPTA_THREADS", "")).isdecimal() and int(chosen):
        return int(chosen)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(cores or 1, _quota(cgroup)))


def _quota(cgroup: Path) -> float:
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = " ".join((cgroup / file).read_text() for file in files).split()
        except (OSError, ValueError):
            continue
        if quota.isdecimal():
            return math.ceil(int(quota) / int(period))
    return math.inf
