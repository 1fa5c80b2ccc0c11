#include "../support/modes.h"

extern char *early_copy;

char *copy_text(const char *text) { return strdup(text); }

static void check_copies(void) {
    char *copy = strcpy(new_block(8), copy_text(early_copy));
    collect_if_collected();
    CHECK_TEXT(copy, "early");
}

int main(void) {
    run_on_two_threads(check_copies);
    pthread_exit(NULL);
}
