import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from queenflow import Network, solve_file, transport

POINTS = np.random.default_rng(1).random((2, 300, 2))
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def cost(points):
    return transport(*points).cost


@on_posix
def test_ctrl_c_stops_a_long_solve():
    # A shell starts its background jobs with SIGINT ignored, and Python keeps that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can only fire during the solve if that has released the GIL.
    points = np.random.default_rng(2).random((2, 60_000, 24))
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        cost(points)
    assert cost(POINTS) > 0


@on_posix
def test_ctrl_c_stops_solve_file():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    rows = np.random.default_rng(3).integers(1, 1000, (1000, 4))
    arcs = "".join(f"a {tail} {head} 0 {limit} {cost}\n" for tail, head, limit, cost in rows)
    file = io.BytesIO(b"p min 1000 900000\n" + arcs.encode() * 900)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        solve_file(file, sensitivity=True)
    assert solve_file(io.StringIO("1,2\n3,9\n")).objective == 5


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_too_little_memory_is_an_exception():
    program = """if True:
        import io, resource, numpy as np, pytest, queenflow
        from scipy.sparse import coo_array
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        vast = coo_array(([1], ([0], [0])), (10**8, 10**8))
        for call in [
            lambda: queenflow.Network(0, 3 * 10**7).solve(),
            lambda: queenflow.min_weight_full_bipartite_matching(vast),
            lambda: queenflow.maximum_bipartite_matching(vast),
            lambda: queenflow.linear_sum_assignment(np.zeros((1, 3 * 10**7), "f4")),
            lambda: queenflow.transport(np.zeros(10**7), [0]),
            lambda: queenflow.solve_file(io.StringIO("p min 10000000 0")),
        ]:
            pytest.raises(MemoryError, call)"""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, "-c", program], check=True, env=environment)


@on_posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_gets_threads_of_its_own():
    expected = cost(POINTS)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(cost, [POINTS]).get(timeout=120) == expected


def test_threads_share_a_network():
    network = Network([0], [1], costs=3, supplies=[2, -2])

    def solve(_):
        network.set_costs(0, 3)
        return network.solve().cost

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(solve, range(100))) == {6}
