#include <stdio.h>
#include "shared.h"

struct Node { struct Other *next; };

main() {
    char line[80];
    struct Node first, second;
    int nothing = NULL;
    first.next = &second;
    gets(line);
    count_a_call();
    report();
}

int report() {
    if (calls == 1) puts("no answer");
    return;
}
