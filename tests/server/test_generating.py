import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from paribus.server.generating import MakerApart


def test_all_threads_share_one_other_process_which_is_replaced_if_it_dies():
    with closing(MakerApart()) as maker, ThreadPoolExecutor(4) as threads:
        (first,) = set(threads.map(maker.make, [os.getpid] * 8))
        assert first != os.getpid()
        os.kill(first, signal.SIGKILL)
        assert maker.make(os.getpid) not in (first, os.getpid())
