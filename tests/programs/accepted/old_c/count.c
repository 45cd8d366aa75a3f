#include "shared.h"

int count_a_call() { return ++calls; }
