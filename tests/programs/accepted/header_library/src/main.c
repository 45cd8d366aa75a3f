#include <stdio.h>
#include <words/english.h>

int main(void) { puts(NO_ANSWER); }
