#include <stdio.h>
#include <stdlib.h>

static int tiles[16];
static char path[51];

static int distance(int a, int b) { return abs(a / 4 - b / 4) + abs(a % 4 - b % 4); }

/* The estimate is weighted, so the path may not be the shortest. */
static int search(int blank, int previous, int depth, int bound) {
    int estimate = 0;
    for (int cell = 0; cell < 16; cell++) estimate += tiles[cell] ? distance(cell, tiles[cell] - 1) : 0;
    path[depth] = 0;
    if (estimate == 0) return 1;
    if (depth == 50 || depth + estimate * 4 / 3 > bound) return 0;
    for (int move = 0; move < 4; move++) {
        int cell = blank + (int[]){-1, 1, -4, 4}[move];
        if (cell < 0 || cell > 15 || cell == previous || distance(cell, blank) != 1) continue;
        tiles[blank] = tiles[cell], tiles[cell] = 0, path[depth] = "LRUD"[move];
        if (search(cell, blank, depth + 1, bound)) return 1;
        tiles[cell] = tiles[blank], tiles[blank] = 0;
    }
    return 0;
}

int main(void) {
    int puzzles;
    for (scanf("%d", &puzzles); puzzles > 0; puzzles--) {
        int blank = 0, inversions = 0, bound = 0;
        for (int cell = 0; cell < 16; cell++) {
            scanf("%d", &tiles[cell]);
            if (tiles[cell] == 0) blank = cell;
            for (int before = 0; before < cell; before++) inversions += tiles[cell] && tiles[before] > tiles[cell];
        }
        if ((inversions + blank / 4) % 2 == 0) {
            puts("This puzzle is not solvable.");
            continue;
        }
        while (!search(blank, -1, 0, bound)) bound++;
        puts(path);
    }
}
