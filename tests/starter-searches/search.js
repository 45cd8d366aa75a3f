  const { rows, columns, start, goal } = puzzle;
  const paths = new Map([[String(start), [start]]]);
  for (const path of paths.values()) {
    const board = path[path.length - 1];
    const blank = board.indexOf(0);
    for (let cell = 0; cell < rows * columns; cell++) {
      const down = Math.floor(cell / columns) - Math.floor(blank / columns);
      if (Math.abs(down) + Math.abs((cell % columns) - (blank % columns)) !== 1) continue;
      const next = [...board];
      [next[blank], next[cell]] = [next[cell], 0];
      if (!paths.has(String(next))) paths.set(String(next), [...path, next]);
    }
  }
  return paths.get(String(goal)) ?? null;
