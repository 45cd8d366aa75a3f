from search.answer import read

print(read())
