// What the collector's benchmarks share: repeatable input, checksums and start-up.
#ifndef AUTUMN_BENCH_WORKLOAD_H
#define AUTUMN_BENCH_WORKLOAD_H

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GC_THREADS
#include <gc.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline _Noreturn void fail(const char *message) {
    fprintf(stderr, "failed: %s\n", message);
    exit(1);
}

// Boehm's collector would otherwise leave the other cores idle in a program with one thread.
static inline void start_collector(void) {
    GC_INIT();
    GC_start_mark_threads();
}

static inline unsigned random_below(uint64_t *state, unsigned limit) {
    *state = *state * 6364136223846793005UL + 1442695040888963407UL;
    return (*state >> 33) % limit;
}

enum { WORD_CAPACITY = 48 };

// Each number has a word of its own, and small numbers have short ones.
static inline char *spell(unsigned number, char word[WORD_CAPACITY]) {
    static const char *const syllables[] = {"an", "ber", "co",  "dal", "en",   "for",
                                            "is", "lo",  "mer", "ni",  "ston", "tu"};
    char *end = word;
    do end = stpcpy(end, syllables[number % COUNT(syllables)]);
    while (number /= COUNT(syllables));
    return word;
}

static inline uint32_t mix(uint32_t hash, uint64_t value) {
    return (hash ^ (uint32_t)value ^ (uint32_t)(value >> 32)) * 16777619U + 1;
}

static inline uint32_t mix_text(uint32_t hash, const char *text) {
    while (*text) hash = mix(hash, (unsigned char)*text++);
    return hash;
}

static inline void print_checksum(uint32_t checksum) { printf("checksum %u\n", checksum); }

#endif
