"""Estimators that misbehave. Each notes the processes that it runs in, or starts, in PIDS."""

import time
from pathlib import Path

SOURCE = """
import ctypes, os, signal, subprocess, sys, time
import numpy as np
from models import Mean

def note(pid):
    with open(PIDS, "a") as file:
        print(pid, file=file)

class Noted(Mean):
    def fit(self, X, y):
        note(os.getpid())
        self.misbehave()
        super().fit(X, y)

class Crashes(Noted):
    def misbehave(self):
        ctypes.string_at(0)

class Exits(Noted):
    def misbehave(self):
        os._exit(3)

class IsKilled(Noted):
    "As the system does when its memory is gone."
    def misbehave(self):
        os.kill(os.getpid(), signal.SIGKILL)

class WantsAllMemory(Noted):
    def misbehave(self):
        np.ones(2**58)

class Chatters(Noted):
    def misbehave(self):
        os.write(1, b"chatter")

class Hangs(Noted):
    sleep = staticmethod(time.sleep)
    def misbehave(self):
        note(subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(90)"]).pid)
        self.sleep(90)

class HoldsTheInterpreter(Hangs):
    def sleep(self, seconds):
        ctypes.PyDLL(None).sleep(seconds)
"""
CAUSES = {
    "Crashes": "Segmentation fault",
    "Exits": "exit code 3",
    "IsKilled": "lack of memory",
    "WantsAllMemory": "MemoryError",
    "Hangs": "timeout of 3 s",
}


def with_hostile(*names):
    """The options that add these methods to the study."""
    Path("hostile.py").write_text(f"PIDS = {str(Path('pids').absolute())!r}{SOURCE}")
    return [word for n in names for word in ("--set", f"methods.{n}.estimator=hostile:{n}")]


def pids():
    return list(map(int, Path("pids").read_text().split())) if Path("pids").exists() else []


def has_ended(pid):
    import psutil

    for _ in range(200):
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False
