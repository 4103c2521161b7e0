import time


def until(condition, wait=20.0):
    deadline = time.monotonic() + wait
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
