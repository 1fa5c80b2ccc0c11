// Files of rules, applied to a snapshot that has leaks.
#include "target.h"

void fuzz(char *input, size_t size) {
    AUTUMN("leaks", "stored.heap", "--json=report", "--suppressions", file_with(input, size));
}
