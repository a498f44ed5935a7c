"""Locks that are safe across `fork`, which copies a lock but not the thread that holds it."""

import os
import threading
from weakref import WeakSet

_locks: "WeakSet[threading.RLock]" = WeakSet()
_held: "list[threading.RLock]" = []
_guard = threading.Lock()


def fork_safe_lock() -> "threading.RLock":
    """A fork waits until the lock is free, so that the child inherits no half-done work.

    A thread must not take one of these locks while it holds another.
    """
    lock = threading.RLock()
    with _guard:
        _locks.add(lock)
    return lock


def _take_all() -> None:
    _guard.acquire()
    for lock in list(_locks):
        lock.acquire()
        _held.append(lock)


def _release_all() -> None:
    while _held:
        _held.pop().release()
    _guard.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_take_all, after_in_parent=_release_all, after_in_child=_release_all)
