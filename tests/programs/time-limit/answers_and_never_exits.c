#include <stdio.h>
#include <unistd.h>

int main(void) {
    puts("no answer");
    sleep(9);
}
