#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* Never sleeps for as long as the wall limit, but a grandchild does its computing. */
int main(void) {
    int done[2];
    char byte;
    alarm(9);
    pipe(done);
    if (fork() == 0) {
        if (fork() != 0) return 0;
        alarm(9);
        while (clock() < CLOCKS_PER_SEC * 3 / 2) {}
        return 0;
    }
    close(done[1]);
    read(done[0], &byte, 1);
    puts("no answer");
}
