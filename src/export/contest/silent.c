/* Gives no answer at all, to show that the validator rejects. */
int main(void) { return 0; }
