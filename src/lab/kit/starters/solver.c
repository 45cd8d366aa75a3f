/* Solves a sliding-tile puzzle. The input and output are done; search() is left to write. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = 256, MAX_PATH_BOARDS = 1000, MAX_LINE = 256 };

/* The tiles row by row, with 0 for the blank. Only the first rows * columns are used. */
typedef struct {
    unsigned char tiles[MAX_CELLS];
} Board;

typedef struct {
    int rows;
    int columns;
    Board start;
    Board goal;
} Puzzle;

typedef struct {
    int count;
    Board boards[MAX_PATH_BOARDS];
} Path;

/* Fills `path` with every board of a shortest path, from the start to the goal.
 * Returns false if there is no path. */
static bool search(const Puzzle *puzzle, Path *path) {
    /* TODO: Write the search. This path stops at the start. */
    path->boards[0] = puzzle->start;
    path->count = 1;
    return true;
}

/* Reads the rows of the start, and then as many rows of the goal. */
static Puzzle read_puzzle(void) {
    unsigned char tiles[2 * MAX_CELLS];
    int tile_count = 0;
    int line_count = 0;
    char line[MAX_LINE];
    while (fgets(line, MAX_LINE, stdin) != NULL) {
        int count_before = tile_count;
        char *rest = line;
        while (tile_count < 2 * MAX_CELLS) {
            char *end;
            long tile = strtol(rest, &end, 10);
            if (end == rest) {
                break;
            }
            tiles[tile_count++] = (unsigned char)tile;
            rest = end;
        }
        if (tile_count > count_before) {
            line_count++;
        }
    }
    Puzzle puzzle = {0};
    int cells = tile_count / 2;
    puzzle.rows = line_count / 2;
    puzzle.columns = cells / puzzle.rows;
    memcpy(puzzle.start.tiles, tiles, (size_t)cells);
    memcpy(puzzle.goal.tiles, tiles + cells, (size_t)cells);
    return puzzle;
}

static void print_path(const Path *path, int rows, int columns) {
    for (int step = 0; step < path->count; step++) {
        if (step == 0) {
            printf("initial\n");
        } else {
            printf("step %d\n", step);
        }
        for (int cell = 0; cell < rows * columns; cell++) {
            bool ends_row = (cell + 1) % columns == 0;
            printf("%d%c", path->boards[step].tiles[cell], ends_row ? '\n' : ' ');
        }
    }
}

int main(void) {
    static Path path; /* It is static because Windows gives a program a small stack. */
    Puzzle puzzle = read_puzzle();
    if (search(&puzzle, &path)) {
        print_path(&path, puzzle.rows, puzzle.columns);
    } else {
        printf("no answer\n");
    }
    return 0;
}
