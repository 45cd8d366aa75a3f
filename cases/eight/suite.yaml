# Defaults for this folder and those below it.
goal: 1 2 3 8 0 4 7 6 5
limits: {time: 2s, memory: 256MiB}
