#include <unistd.h>

int main(void) {
    alarm(9);
    for (volatile unsigned turn = 0;; turn++) {}
}
