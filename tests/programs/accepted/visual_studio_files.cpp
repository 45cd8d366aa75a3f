#include <cstdio>

int main() {
    FILE *file;
    if (fopen_s(&file, "absent.txt", "r") == 0) return 1;
    errno_t failed = fopen_s(&file, "tile.txt", "w");
    if (failed) return 1;
    fprintf_s(file, "7\n");
    fclose(file);

    int first, second;
    freopen_s(&file, "tile.txt", "r", stdin);
    fscanf_s(file, "%d", &first);
    sscanf_s("7", "%d", &second);
    if (first == second) puts("no answer");
}
