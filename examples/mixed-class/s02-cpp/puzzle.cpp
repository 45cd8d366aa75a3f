// Iterative deepening, written on Windows. It has no parity test, and stops after 10 seconds.
#include <windows.h>
#include <cstdio>
#include <ctime>
#include <string>
#include <utility>

std::string board(9, ' '), goal(9, ' '), moves;

bool search(int blank, int previous, int depth) {
    if (board == goal) return true;
    if (depth == 0 || clock() > 10 * CLOCKS_PER_SEC) return false;
    const int cells[] = {blank - 3, blank + 3, blank % 3 ? blank - 1 : -1, blank % 3 < 2 ? blank + 1 : -1};
    for (int way = 0; way < 4; way++) {
        if (cells[way] < 0 || cells[way] > 8 || cells[way] == previous) continue;
        std::swap(board[blank], board[cells[way]]);
        moves += "UDLR"[way];
        if (search(cells[way], blank, depth - 1)) return true;
        moves.pop_back();
        std::swap(board[blank], board[cells[way]]);
    }
    return false;
}

int main() {
    for (char &tile : board) scanf(" %c", &tile);
    for (char &tile : goal) scanf(" %c", &tile);
    for (int depth = 0; depth < 100; depth++)
        if (search(board.find('0'), -1, depth)) return printf("%d moves\n%s\n", depth, moves.c_str()) < 0;
}
