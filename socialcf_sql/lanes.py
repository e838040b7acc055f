"""Run independent jobs side by side.

On one thread DuckDB groups rows in one pass in place of two, and no core waits for a statement to be planned.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from queue import SimpleQueue

from socialcf_sql.workspace import Workspace

Job = Callable[[Workspace], None]

# With more, they would queue for Python, and each would have little memory.
MOST_LANES = 4


def side_by_side(workspace: Workspace, jobs: Sequence[Job], bytes_each: float) -> None:
    """A job may read the workspace's steps, but no input: files are staged on one connection alone."""
    fitting = int((workspace.engine.memory_bytes() or 0) // bytes_each)
    with workspace.engine.lanes(min(len(jobs), MOST_LANES, fitting)) as engines:
        if not engines:
            for job in jobs:
                job(workspace)
            return
        idle: SimpleQueue[Workspace] = SimpleQueue()
        for engine in engines:
            idle.put(workspace.lane(engine))

        def run(job: Job) -> None:
            lane = idle.get()
            try:
                job(lane)
            finally:
                idle.put(lane)

        with ThreadPoolExecutor(len(engines)) as pool:
            futures = [pool.submit(run, job) for job in jobs]
            try:
                for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                    future.result()
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                while running := [future for future in futures if not future.done()]:
                    for engine in engines:
                        engine.stop()
                    wait(running, 0.05)
