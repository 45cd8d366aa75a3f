#include <stdio.h>

void print(const char *line) { puts(line); }
