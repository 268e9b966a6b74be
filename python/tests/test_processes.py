import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from queenflow import Network, transport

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
