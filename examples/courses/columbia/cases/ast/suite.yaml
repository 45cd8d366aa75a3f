input: {stdin: "", args: [ast, "{start_commas}"]}
