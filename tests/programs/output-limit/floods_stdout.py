for _ in range(1024):
    print("x" * 65535)
