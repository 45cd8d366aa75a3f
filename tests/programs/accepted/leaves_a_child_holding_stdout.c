#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork() == 0) {
        setsid();
        sleep(9);
        return 0;
    }
    usleep(30000);
    puts("no answer");
}
