import time

print("no answer")
end = time.time() + 9
while time.time() < end:
    pass
