// The ways in which C moves pointers. Each needs a barrier of another kind, and none passes a
// pointer through a variable whose address gets out, since that would publish it.
#pragma once

#include "graph.h"

#include <search.h>

typedef void Mover(Node **to, Node **from, size_t count);

static void by_words(Node **to, Node **from, size_t count) {
    for (size_t i = 0; i < count; i++) ((Node *volatile *)to)[i] = from[i];
}

static void by_integers(Node **to, Node **from, size_t count) {
    typedef volatile uintptr_t __attribute__((may_alias)) Word;
    for (size_t i = 0; i < count; i++) ((Word *)to)[i] = (uintptr_t)from[i];
}

static void by_atomics(Node **to, Node **from, size_t count) {
    for (size_t i = 0; i < count; i++) switch (random_below(3)) {
        case 0: __atomic_store_n(&to[i], from[i], __ATOMIC_RELEASE); break;
        case 1: (void)__atomic_exchange_n(&to[i], from[i], __ATOMIC_ACQ_REL); break;
        default: CHECK(__sync_bool_compare_and_swap(&to[i], to[i], from[i]));
        }
}

static void by_bytes(Node **to, Node **from, size_t count) {
    for (size_t i = 0; i < count * sizeof *to; i++) ((volatile char *)to)[i] = ((char *)from)[i];
}

static void by_halves(Node **to, Node **from, size_t count) {
    typedef volatile uint32_t __attribute__((may_alias)) Half;
    for (size_t i = 2 * count; i-- > 0;) ((Half *)to)[i] = ((Half *)from)[i];
}

static void by_vectors(Node **to, Node **from, size_t count) {
    typedef float __attribute__((vector_size(16), aligned(8), may_alias)) Pair;
    for (size_t i = 0; i < count / 2; i++) ((volatile Pair *)to)[i] = ((Pair *)from)[i];
    if (count % 2) to[count - 1] = from[count - 1];
}

static void by_structs(Node **to, Node **from, size_t count) {
    typedef struct {
        Node *nodes[3];
    } Triple;
    for (; count >= 3; count -= 3, to += 3, from += 3) *(Triple *)to = *(Triple *)from;
    by_words(to, from, count);
}

static void by_memcpy(Node **to, Node **from, size_t count) {
    memcpy(to, from, count * sizeof *to);
}

static void by_memmove(Node **to, Node **from, size_t count) {
    memmove(to, from, count * sizeof *to);
}

// With no digits to read, `strtol` stores its argument.
static void by_out_parameter(Node **to, Node **from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (from[i])
            CHECK(strtol(from[i]->text, (char **)&to[i], 10) == 0);
        else
            to[i] = NULL;
    }
}

static int compare_serials(uint64_t left, uint64_t right) {
    return (left > right) - (left < right);
}

static int compare_nodes(const void *left, const void *right) {
    const Node *first = *(Node *const *)left, *second = *(Node *const *)right;
    return compare_serials(first ? first->serial : 0, second ? second->serial : 0);
}

static int compare_shadows(const void *left, const void *right) {
    const Shadow *first = *(Shadow *const *)left, *second = *(Shadow *const *)right;
    return compare_serials(first ? first->serial : 0, second ? second->serial : 0);
}

// `lsearch` appends its key to an empty table, with a copy that no barrier sees.
static void by_foreign_copy(Node **to, Node **from, size_t count) {
    size_t length = 0;
    CHECK(lsearch(from, to, &length, count * sizeof *to, compare_nodes) == to);
}

static Mover *const movers[] = {by_words,   by_integers,      by_atomics,     by_bytes,
                                by_halves,  by_vectors,       by_structs,     by_memcpy,
                                by_memmove, by_out_parameter, by_foreign_copy};

// For a while neither pointer is whole anywhere. A collection comes before the given byte, if there
// is such a byte.
NOINLINE static void swap_bytes(Node **left, Node **right, size_t interrupted_at,
                                autumn_gc_collection kind) {
    volatile char *first = (char *)left, *second = (char *)right;
    for (size_t i = 0; i < sizeof *left; i++) {
        // Verify mode would report a torn word that happens to point at garbage.
        if (i == interrupted_at && !getenv("AUTUMN_GC_VERIFY")) autumn_gc_collect(kind);
        char byte = first[i];
        first[i] = second[i];
        second[i] = byte;
    }
}
