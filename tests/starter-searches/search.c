    static Board queue[720];
    static int parent[720];
    int columns = puzzle->columns, cells = puzzle->rows * columns, count = 1;
    queue[0] = puzzle->goal;
    for (int at = 0; at < count; at++) {
        if (memcmp(&queue[at], &puzzle->start, cells) == 0) {
            for (path->count = 0; at > 0; at = parent[at]) path->boards[path->count++] = queue[at];
            path->boards[path->count++] = puzzle->goal;
            return true;
        }
        int blank = 0;
        while (queue[at].tiles[blank]) blank++;
        for (int cell = 0; cell < cells; cell++) {
            if (abs(cell / columns - blank / columns) + abs(cell % columns - blank % columns) != 1) continue;
            Board next = queue[at];
            next.tiles[blank] = next.tiles[cell];
            next.tiles[cell] = 0;
            int seen = 0;
            while (seen < count && memcmp(&queue[seen], &next, cells)) seen++;
            if (seen == count) parent[count] = at, queue[count++] = next;
        }
    }
    return false;
