#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* 30 MiB, which a sum over the processes takes for 270. */
int main(void) {
    volatile char *block = malloc(30 << 20);
    for (int at = 0; at < 30 << 20; at += 4096) block[at] = 1;
    for (int child = 0; child < 8; child++)
        if (fork() == 0) return usleep(200000);
    while (wait(0) > 0) {}
    puts("no answer");
}
