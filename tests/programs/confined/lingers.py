"""Starts a grandchild in a session of its own, then stays for as many seconds as it is told."""

import os
import sys
import time

started, announce = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        os.write(announce, b".")
        time.sleep(9)
    os._exit(0)
os.read(started, 1)
print("no answer")
time.sleep(min(float(sys.argv[1]), 9))
