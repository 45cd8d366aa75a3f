#include <stdlib.h>
#include <unistd.h>

/* Four processes, each within the limit. */
int main(void) {
    fork();
    fork();
    volatile char *block = malloc(40 << 20);
    for (int at = 0; at < 40 << 20; at += 4096) block[at] = 1;
    sleep(9);
}
