#include "os/checked.h"

#ifdef AUTUMN_CHECKED

#include <string.h>

void (*autumn_test_probe)(const char *point);
const char *autumn_test_dropped_safeguard;
bool autumn_test_one_stripe;

bool safeguard_is_kept(const char *name) {
    return !autumn_test_dropped_safeguard || strcmp(name, autumn_test_dropped_safeguard) != 0;
}

#endif
