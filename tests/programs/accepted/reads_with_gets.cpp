#include <cstdio>

int main() {
    char line[80];
    gets(line);
    if (line[0] == '3') puts("no answer");
}
