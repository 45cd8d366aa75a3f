#include <stdlib.h>

int main(void) {
    volatile char *block = malloc(512 << 20);
    for (int at = 0; at < 512 << 20; at += 4096) block[at] = 1;
}
