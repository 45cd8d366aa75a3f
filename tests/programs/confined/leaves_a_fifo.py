import os

os.mkfifo("answer.txt")
