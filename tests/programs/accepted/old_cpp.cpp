#include <iostream>
#include <vector>

struct Size { int cells; };

int main() {
    register int step = 0;
    std::vector<int> tiles(9);
    Size size{tiles.size()};
    if (size.cells + step == 9) std::cout << "no answer\n";
}
