#include <cstdio>

int main() { std::puts(std::vector<const char *>{"no answer"}[0]); }
