goal: 1 2 3 / 8 0 4 / 7 6 5
input: {stdin: "{start_line} {goal_line}\n", until: END}
limits: {time: 500ms, startup: 1m}
