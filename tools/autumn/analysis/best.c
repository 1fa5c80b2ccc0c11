#include "autumn/analysis/best.h"

#include "autumn/catalog.h"
#include "common/fail.h"

#include <stdlib.h>

static int compare(const void *first, const void *second) {
    const Candidate *one = first, *other = second;
    int order = ASCENDING(one->rank, other->rank);
    return order ? order : ASCENDING(one->item, other->item);
}

void best_settle(Best *best) {
    if (best->count) qsort(best->kept, best->count, sizeof *best->kept, compare);
    best->is_full = best->count >= best->limit;
    if (best->is_full) best->count = best->limit;
}

void best_offer(Best *best, Candidate candidate) {
    best->offered++;
    if (best->is_full && compare(&candidate, &best->kept[best->limit - 1]) > 0) return;
    if (best->count == best->capacity) {
        best->capacity = 2 * best->capacity + 1;
        best->kept = allocated(reallocarray(best->kept, best->capacity, sizeof candidate));
    }
    best->kept[best->count++] = candidate;
    if (best->count == 2 * best->limit) best_settle(best);
}
