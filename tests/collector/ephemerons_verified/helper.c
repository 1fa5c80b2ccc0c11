#include <stdint.h>

// Takes complements, so that the collector learns nothing from the call.
void store_unseen(uintptr_t slot, uintptr_t value) { *(uintptr_t *)~slot = ~value; }
