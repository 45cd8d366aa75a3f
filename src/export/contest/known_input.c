/* Accepts the inputs of the exported cases. To add a test, add a case and export again. */
#include <stdio.h>
#include <string.h>

static const char *const INPUTS[] = {
    /* DATA */
    NULL,
};

int main(void) {
    static char input[1 << 20];
    size_t length = fread(input, 1, sizeof input, stdin);
    for (const char *const *known = INPUTS; *known; known++) {
        if (strlen(*known) == length && memcmp(*known, input, length) == 0) return 42;
    }
    return 43;
}
