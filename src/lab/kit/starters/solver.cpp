// Solves a sliding-tile puzzle. The input and output are done; search() is left to write.

#include <cstddef>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// The tiles row by row, with 0 for the blank.
using Board = std::vector<int>;

struct Puzzle {
    int rows;
    int columns;
    Board start;
    Board goal;
};

// Returns every board of a shortest path, from the start to the goal.
// Returns no boards if there is no path.
std::vector<Board> search(const Puzzle &puzzle) {
    // TODO: Write the search. This path stops at the start.
    return {puzzle.start};
}

// Reads the rows of the start, and then as many rows of the goal.
Puzzle read_puzzle() {
    std::vector<int> tiles;
    int line_count = 0;
    for (std::string line; std::getline(std::cin, line);) {
        const std::size_t count_before = tiles.size();
        std::istringstream words(line);
        for (int tile; words >> tile;) {
            tiles.push_back(tile);
        }
        if (tiles.size() > count_before) {
            line_count++;
        }
    }
    const int rows = line_count / 2;
    const int cells = static_cast<int>(tiles.size()) / 2;
    const auto middle = tiles.begin() + cells;
    return {rows, cells / rows, Board(tiles.begin(), middle), Board(middle, tiles.end())};
}

void print_path(const std::vector<Board> &path, int columns) {
    for (std::size_t step = 0; step < path.size(); step++) {
        if (step == 0) {
            std::cout << "initial\n";
        } else {
            std::cout << "step " << step << '\n';
        }
        int printed = 0;
        for (int tile : path[step]) {
            printed++;
            std::cout << tile << (printed % columns == 0 ? '\n' : ' ');
        }
    }
}

int main() {
    const Puzzle puzzle = read_puzzle();
    const std::vector<Board> path = search(puzzle);
    if (path.empty()) {
        std::cout << "no answer\n";
    } else {
        print_path(path, puzzle.columns);
    }
}
