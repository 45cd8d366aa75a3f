import getpass
import os
import pathlib
import shelve
import shutil
import tempfile

getpass.getuser()
shelve.open("cache").close()
pathlib.Path("new").touch()
with tempfile.TemporaryDirectory() as folder:
    shutil.copy("new", folder)
    shutil.copytree(folder, "again")
os.chmod("again/new", 0o700)
if os.stat("again/new").st_mode & 0o777 == 0o700:
    print("no answer")
