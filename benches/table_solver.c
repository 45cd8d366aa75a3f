/* Answers 3x3 boards for one goal from a table of all paths, in the lab format, each ending in END. */
#include <stdio.h>
#include <string.h>

enum { CELLS = 9, BOARDS = 362880 };
typedef struct { char tiles[CELLS]; } Board;

static Board queue[BOARDS / 2];
static int place[BOARDS];     /* in the queue, from 1 */
static int parent[BOARDS / 2];

static int rank(const Board *board) {
    int sum = 0;
    for (int i = 0; i < CELLS; i++) {
        int smaller = 0;
        for (int j = i + 1; j < CELLS; j++) smaller += board->tiles[j] < board->tiles[i];
        sum = sum * (CELLS - i) + smaller;
    }
    return sum;
}

static void build(Board goal) {
    int count = 1;
    queue[0] = goal;
    place[rank(&goal)] = 1;
    for (int n = 0; n < count; n++) {
        int from = (char *)memchr(queue[n].tiles, 0, CELLS) - queue[n].tiles;
        int targets[] = {from - 3, from + 3, from % 3 ? from - 1 : -1, from % 3 < 2 ? from + 1 : -1};
        for (int way = 0; way < 4; way++) {
            if (targets[way] < 0 || targets[way] >= CELLS) continue;
            Board next = queue[n];
            next.tiles[from] = next.tiles[targets[way]];
            next.tiles[targets[way]] = 0;
            if (place[rank(&next)]) continue;
            queue[count] = next;
            parent[count] = n;
            place[rank(&next)] = ++count;
        }
    }
}

static int scan(Board *board) {
    for (int at = 0, c; at < CELLS;) {
        if ((c = getchar()) == EOF) return 0;
        if (c >= '0') board->tiles[at++] = c - '0';
    }
    return 1;
}

static void show(const Board *board) {
    char rows[] = "0 0 0\n0 0 0\n0 0 0\n";
    for (int at = 0; at < CELLS; at++) rows[2 * at] += board->tiles[at];
    fputs(rows, stdout);
}

int main(void) {
    Board start, goal;
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    for (int answers = 0; scan(&start) && scan(&goal); answers++) {
        if (!answers) build(goal);
        int n = place[rank(&start)] - 1;
        puts(n < 0 ? "no answer" : "initial");
        for (int step = 1; n >= 0; step++, n = n ? parent[n] : -1) {
            show(&queue[n]);
            if (n) printf("step %d\n", step);
        }
        puts("END");
        fflush(stdout);
    }
}
