from puzzle import manhattan, read, search

print(search(read(), manhattan))
