        int columns = puzzle.columns;
        java.util.Map<List<Integer>, List<Integer>> parents = new java.util.HashMap<>();
        List<List<Integer>> queue = new ArrayList<>();
        parents.put(puzzle.start, null);
        queue.add(puzzle.start);
        for (int at = 0; at < queue.size(); at++) {
            int blank = queue.get(at).indexOf(0);
            for (int cell = 0; cell < puzzle.rows * columns; cell++) {
                if (Math.abs(cell / columns - blank / columns) + Math.abs(cell % columns - blank % columns) != 1) continue;
                List<Integer> next = new ArrayList<>(queue.get(at));
                java.util.Collections.swap(next, blank, cell);
                if (parents.containsKey(next)) continue;
                parents.put(next, queue.get(at));
                queue.add(next);
            }
        }
        List<List<Integer>> path = new ArrayList<>();
        for (List<Integer> board = puzzle.goal; parents.containsKey(board); board = parents.get(board)) path.add(0, board);
        return path;
