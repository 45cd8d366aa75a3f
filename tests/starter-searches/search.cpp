    const int columns = puzzle.columns;
    std::vector<std::vector<Board>> paths = {{puzzle.start}};
    for (std::size_t at = 0; at < paths.size(); at++) {
        const Board board = paths[at].back();
        if (board == puzzle.goal) return paths[at];
        int blank = 0;
        while (board[blank]) blank++;
        for (int cell = 0; cell < puzzle.rows * columns; cell++) {
            const int down = cell / columns - blank / columns, across = cell % columns - blank % columns;
            if (down * down + across * across != 1) continue;
            Board next = board;
            std::swap(next[blank], next[cell]);
            bool seen = false;
            for (const auto &path : paths) seen = seen || path.back() == next;
            if (seen) continue;
            paths.push_back(paths[at]);
            paths.back().push_back(next);
        }
    }
    return {};
