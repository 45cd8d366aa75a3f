const char *answer(void) { return "no answer"; }
