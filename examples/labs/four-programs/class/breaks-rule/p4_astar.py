from puzzle import manhattan, read, search

# The fault: these are the directions in which the tiles slide.
print(search(read(), manhattan).translate(str.maketrans("udlr", "durl")))
