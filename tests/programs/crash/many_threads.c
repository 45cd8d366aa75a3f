#include <pthread.h>
#include <unistd.h>

static void *rest(void *unused) {
    sleep(9);
    return unused;
}

int main(void) {
    pthread_t thread;
    for (int count = 0; count < 300; count++) pthread_create(&thread, 0, rest, 0);
    sleep(9);
}
