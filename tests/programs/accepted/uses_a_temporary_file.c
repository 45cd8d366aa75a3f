#include <stdio.h>

int main(void) {
    char line[80];
    FILE *file = tmpfile();
    fputs("no answer", file);
    rewind(file);
    puts(fgets(line, sizeof line, file));
}
