import time

time.sleep(9)
