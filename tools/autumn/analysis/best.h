// Keeps the best few of very many candidates, in memory that is in proportion to the few.
#ifndef AUTUMN_TOOLS_BEST_H
#define AUTUMN_TOOLS_BEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The lowest rank is the best, and then the lowest item.
typedef struct {
    uint64_t rank, item;
} Candidate;

// Starts as all zeros but the limit, which is not zero.
typedef struct {
    size_t limit;
    uint64_t offered;
    Candidate *kept;
    size_t count, capacity;
    bool is_full; // The first `limit` are in order, and the last of them is the one to beat.
} Best;

void best_offer(Best *best, Candidate candidate);

// Leaves the best in `kept`, in order.
void best_settle(Best *best);

#endif
