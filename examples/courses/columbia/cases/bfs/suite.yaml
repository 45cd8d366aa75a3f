input: {stdin: "", args: [bfs, "{start_commas}"]}
