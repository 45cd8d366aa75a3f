"""Starts a detached child that keeps writing to the file HEARTBEAT, answers, and waits LINGER seconds."""
import os
import subprocess
import sys
import time

heartbeat = os.environ["HEARTBEAT"]
if sys.argv[1:] == ["child"]:
    for _ in range(300):
        with open(heartbeat, "a") as file:
            file.write(".")
        time.sleep(0.05)
else:
    subprocess.Popen([sys.executable, __file__, "child"], creationflags=subprocess.DETACHED_PROCESS, stdout=sys.stdout)
    for _ in range(200):
        if not os.path.exists(heartbeat):
            time.sleep(0.05)
    print("no answer")
    time.sleep(min(int(os.environ["LINGER"]), 15))
