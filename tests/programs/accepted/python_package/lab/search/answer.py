def read():
    return open("answer.txt").read()
