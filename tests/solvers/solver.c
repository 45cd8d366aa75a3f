/* A* with Manhattan distance, for up to 16 cells. Each macro below changes one thing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef ROWS
#define ROWS 3
#endif
#ifndef COLUMNS
#define COLUMNS 3
#endif
#ifndef PRIORITY /* of a board g moves from the start, with the estimate h */
#define PRIORITY g + h
#endif
#ifndef TIE /* the lower wins; n counts the nodes */
#define TIE n
#endif
#ifndef DISTANCE /* of a tile in the cell `at` from its `home` */
#define DISTANCE abs(at / COLUMNS - home / COLUMNS) + abs(at % COLUMNS - home % COLUMNS)
#endif
#ifndef COUNTED /* whether a tile adds to the estimate */
#define COUNTED tile != 0
#endif
#ifndef ALLOWED /* whether the blank may go from one cell to another in the move g + 1 */
#define ALLOWED to / COLUMNS == from / COLUMNS || to % COLUMNS == from % COLUMNS
#endif
#ifndef SOLVABLE
#define SOLVABLE parity(start) == parity(goal)
#endif
#ifndef GIVES_UP
#define GIVES_UP 0
#endif
#ifndef BEFORE /* a statement between reading and searching */
#define BEFORE
#endif
#ifndef AFTER /* a statement after printing a path */
#define AFTER
#endif

enum { CELLS = ROWS * COLUMNS, MAX_NODES = 1 << 20, SLOTS = 1000003 };

typedef struct { char tiles[CELLS]; } Board;
typedef struct { Board board; int parent, g, closed, next; double priority, tie; } Node;

static Board start, goal;
static Node nodes[MAX_NODES];
static int count = 1, heap[MAX_NODES], waiting, slots[SLOTS], homes[CELLS], steps;

static int same(Board a, Board b) { return !memcmp(&a, &b, sizeof a); }
static int blank(Board board) { return (char *)memchr(board.tiles, 0, CELLS) - board.tiles; }
static void spin(void) { for (volatile int spinning = 1; spinning;) {} }

static int inversions(Board board) {
    int sum = 0;
    for (int i = 0; i < CELLS; i++)
        for (int j = i; j < CELLS; j++) sum += board.tiles[j] && board.tiles[j] < board.tiles[i];
    return sum;
}

static int parity(Board board) {
    return (inversions(board) + (COLUMNS % 2 ? 0 : blank(board) / COLUMNS)) % 2;
}

static Board digits(long number) {
    Board board;
    for (int at = CELLS; at--; number /= 10) board.tiles[at] = number % 10;
    return board;
}

static Board scan(void) {
    Board board;
    for (int at = 0; at < CELLS; at++)
        if (scanf("%hhd", &board.tiles[at]) != 1) exit(1);
    return board;
}

static void show(Board board) {
    steps++ ? printf("step %d\n", steps - 1) : puts("initial");
    for (int at = 0; at < CELLS; at++) printf("%d%c", board.tiles[at], (at + 1) % COLUMNS ? ' ' : '\n');
}

static void show_path(int n) {
    if (nodes[n].parent) show_path(nodes[n].parent);
    show(nodes[n].board);
}

static int estimate(Board board) {
    int sum = 0;
    for (int at = 0; at < CELLS; at++) {
        int tile = board.tiles[at], home = homes[tile];
        if (COUNTED) sum += DISTANCE;
    }
    return sum;
}

static int before(int a, int b) {
    if (nodes[a].priority != nodes[b].priority) return nodes[a].priority < nodes[b].priority;
    return nodes[a].tie < nodes[b].tie;
}

static int *slot(Board board) {
    unsigned hash = 0;
#ifndef SEEN_IN_A_LIST
    for (int at = 0; at < CELLS; at++) hash = hash * 31 + board.tiles[at];
#endif
    return &slots[hash % SLOTS];
}

static void push(Board board, int parent, int g) {
    int known = *slot(board), n = count, h = estimate(board);
    while (known && !same(nodes[known].board, board)) known = nodes[known].next;
#ifdef FIRST_WAY_KEPT
    if (known) return;
#endif
    if (known && (nodes[known].closed || nodes[known].g <= g)) return;
    if (++count == MAX_NODES) spin();
    nodes[known].closed = 1;
    nodes[n] = (Node){board, parent, g, 0, *slot(board), PRIORITY, TIE};
    *slot(board) = n;
    int at = ++waiting;
    for (; at > 1 && before(n, heap[at / 2]); at /= 2) heap[at] = heap[at / 2];
    heap[at] = n;
}

static int pop(void) {
    int top = heap[1], last = heap[waiting--], at = 1;
    for (int child; (child = 2 * at) <= waiting; at = child) {
        child += child < waiting && before(heap[child + 1], heap[child]);
        if (!before(heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return top;
}

static int search(void) {
    for (int at = 0; at < CELLS; at++) homes[(int)goal.tiles[at]] = at;
    for (push(start, 0, 0); waiting;) {
        int n = pop(), g = nodes[n].g, from = blank(nodes[n].board);
        if (nodes[n].closed++) continue;
        if (same(nodes[n].board, goal)) return n;
        if (GIVES_UP) return 0;
#ifdef SHOWS_CLOSED
        show(nodes[n].board);
#endif
        int targets[] = {from + 1, from - COLUMNS, from + COLUMNS, from - 1};
        for (int way = 0; way < 4; way++) {
            int to = targets[way];
            if (to < 0 || to >= CELLS || !(ALLOWED)) continue;
            Board next = nodes[n].board;
            next.tiles[from] = next.tiles[to];
            next.tiles[to] = 0;
            push(next, n, g + 1);
        }
    }
#ifdef SEARCHES_ON
    spin();
#endif
    return 0;
}

int main(void) {
    alarm(10);
    start = scan();
    goal = scan();
    BEFORE;
    int found = (SOLVABLE) ? search() : 0;
    if (!found) return puts("no answer") < 0;
#ifdef SHOWS_CLOSED
    show(goal);
#else
    show_path(found);
#endif
    fflush(stdout);
    AFTER;
}
