#include <algorithm>
#include <iostream>
#include <string>

int main() {
    std::string answer = "rewsna on";
    std::ranges::reverse(answer);
    std::cout << answer << "\n";
}
