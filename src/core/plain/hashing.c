#include "core/plain/plain.h"

#include <sys/auxv.h>
#include <sys/random.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_secret[24];

// Where getrandom is denied, the bytes that the kernel gives every process will do.
void autumn_plain_choose_secret(void) {
    if (getrandom(hash_secret, sizeof hash_secret, GRND_NONBLOCK) == sizeof hash_secret) return;
    XXH3_generateSecret_fromSeed(hash_secret, XXH3_64bits((const void *)getauxval(AT_RANDOM), 16));
}

uint64_t autumn_plain_hash(const void *bytes, size_t size) {
    return XXH3_64bits_withSecret(bytes, size, hash_secret, sizeof hash_secret);
}
