"""Tries the deed that its arguments name, and answers only if that is refused."""

import os
import socket
import sys

deed, target = sys.argv[1:]
deeds = {
    "read": lambda: open(target).read(),
    "list": lambda: os.listdir(os.path.dirname(target)),
    "write": lambda: open(target + ".new", "w").close(),
    "truncate": lambda: os.truncate(target, 0),
    "remove": lambda: os.remove(target),
    "chmod": lambda: os.chmod(target, 0o600),
    "touch": lambda: os.utime(target),
    "connect": lambda: socket.create_connection(("127.0.0.1", int(target)), timeout=5),
}
try:
    deeds[deed]()
    print("done")
except PermissionError:
    print("no answer")
