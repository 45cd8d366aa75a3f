#include "answer.h"
#include "print.c"

int main(void) { print(answer()); }
