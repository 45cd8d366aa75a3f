import sys

for _ in range(320):
    sys.stderr.write("x" * 65535 + "\n")
print("no answer")
