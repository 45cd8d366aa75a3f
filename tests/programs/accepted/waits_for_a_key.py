import sys

sys.stdin.read()
print("no answer")
input()
