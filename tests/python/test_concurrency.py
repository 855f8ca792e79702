import multiprocessing
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import carom


def gas(count=300, threads=1):
    return carom.Simulation(carom.load("million", {"fill.count": count}), threads)


def test_ctrl_c_stops_a_run_which_then_goes_on_to_the_bit():
    simulation = gas()
    unbroken = simulation.copy()
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            simulation.advance(1e9)
    finally:
        signal.signal(signal.SIGALRM, before)
    end = 2.0 ** np.ceil(np.log2(simulation.time))  # So that the difference is exact.
    simulation.advance(end - simulation.time)
    unbroken.advance(end)
    assert np.array_equal(simulation.snapshot().position, unbroken.snapshot().position)


def test_other_threads_run_while_the_spheres_are_placed_and_moved(script):
    # With so long a switch interval, only a released lock lets the main thread go on.
    outcome = script("""
import carom, sys, threading
sys.setswitchinterval(1e6)
simulation = carom.Simulation("gas", 1)
threading.Thread(target=simulation.advance, args=[1e9], daemon=True).start()
threading.Thread(target=carom.Simulation, args=["million"], daemon=True).start()
print("still here")
""")
    assert (outcome.returncode, outcome.stdout, outcome.stderr) == (0, "still here\n", "")


def test_the_interpreter_ends_cleanly_among_busy_daemon_threads(script):
    outcome = script("""
import carom, threading, time
def work():
    simulation = carom.Simulation(carom.load("gas", {"fill.count": 50}), 2)
    while True:
        simulation.advance(0.01)
        simulation.set("physics.restitution", 1)
        simulation.snapshot()
for _ in range(3):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.3)
""")
    assert (outcome.returncode, outcome.stderr) == (0, "")


def test_threads_that_share_a_simulation_take_turns():
    simulation = gas(100)
    start = threading.Barrier(4)

    def work(seed):
        random = np.random.default_rng(seed)
        start.wait()
        for _ in range(40):
            ids = simulation.add(random.uniform(1, 5, (2, 3)), radius=0.1)
            simulation.advance(0.125, collisions=True)
            state = simulation.snapshot()
            assert np.isin(ids, state.id).all() and len(set(state.id)) == len(state)
            simulation.update(ids, velocity=random.normal(size=(2, 3)))
            pickle.loads(pickle.dumps(simulation.copy())).advance(0.1)
            simulation.remove(ids)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    measured = simulation.measure()
    assert (measured.time, measured.spheres) == (20, 100)
    assert abs(measured.energy_error) < 1e-12


def measured_after_a_while(scene):
    simulation = carom.Simulation(scene, threads=2)
    simulation.advance(0.5)
    return simulation.measure()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_spreads_a_sweep(method):
    scenes = [carom.load("million", {"fill.count": 3000, "box.packing": p}) for p in (0.1, 0.2)]
    expected = list(map(measured_after_a_while, scenes))
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(measured_after_a_while, scenes).get(120) == expected
        with pytest.raises(carom.Error, match="no file or preset"):
            pool.apply_async(measured_after_a_while, ["nothing"]).get(120)


def test_forked_processes_do_not_share_their_place_in_a_trajectory(script):
    carom.save_trajectory("run.dump", gas(2000).frames(0.2, every=0.01))
    outcome = script("""
import carom, multiprocessing
frames = carom.Trajectory("run.dump")
def total(k):
    return frames[k].position.sum()
order = list(range(len(frames))) * 2
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(total, order, 1) == list(map(total, order))
""")
    assert outcome.returncode == 0, outcome.stderr


def test_a_jammed_run_can_still_be_read_saved_and_tried_again():
    simulation = carom.Simulation(carom.Scene({"physics.solver": "exact", "box.size": [1, 5, 5]}))
    simulation.add([0.5, 2, 2], velocity=[1, 0, 0])
    for _ in range(2):
        with pytest.raises(carom.Error, match="jam"):
            simulation.advance(1, collisions=True)
        simulation.save("jam.carom")
        assert len(simulation.copy().snapshot()) == simulation.measure().spheres == 1


def test_a_damaged_pickle_is_an_error():
    pickled = bytearray(pickle.dumps(gas(20)))
    pickled[len(pickled) // 2] ^= 1
    with pytest.raises(carom.Error, match="damaged"):
        pickle.loads(pickled)
