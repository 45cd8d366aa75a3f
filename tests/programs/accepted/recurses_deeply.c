#include <stdio.h>

/* About 30 MiB of stack, where 8 MiB is usual. */
static int descend(int depth) {
    volatile char frame[1000];
    frame[0] = 1;
    return depth ? descend(depth - 1) + frame[0] : 0;
}

int main(void) {
    if (descend(30000) == 30000) puts("no answer");
}
