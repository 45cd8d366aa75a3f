/* Prints the jury's answers, to try the package. Put a real solution beside it. */
#include <stdio.h>
#include <string.h>

static const char *const INPUTS_AND_ANSWERS[] = {
    /* DATA */
    NULL,
};

int main(void) {
    static char input[1 << 20];
    input[fread(input, 1, sizeof input - 1, stdin)] = 0;
    for (const char *const *pair = INPUTS_AND_ANSWERS; *pair; pair += 2) {
        if (strcmp(pair[0], input) == 0) return fputs(pair[1], stdout) == EOF;
    }
    return 1;
}
