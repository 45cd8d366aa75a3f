blocks = [b"x" * 2**20 for _ in range(512)]
