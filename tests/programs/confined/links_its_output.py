import os
import sys

os.symlink(sys.argv[1], "answer.txt")
