// A pointer that foreign code stores, having been given it and the place for it.
#include "support/cases.h"

#include <search.h>

static void *as_end_of_number(void **holder) {
    CHECK(strtold(fresh(), (char **)holder) == 0);
    return holder;
}

static void *as_neighbour_in_queue(void **holder) {
    insque(holder, memset(fresh(), 0, SAMPLE_SIZE));
    void **previous = holder[1];
    write_pattern(previous, SAMPLE_SIZE, current_seed);
    return holder + 1;
}

#ifdef __GLIBC__ // At the end of the text, musl stores null.
static void *as_state_of_tokenizer(void **holder) {
    char *sample = fresh();
    *sample = 0;
    CHECK(strtok_r(sample, " ", (char **)holder) == NULL);
    write_pattern(sample, SAMPLE_SIZE, current_seed);
    return holder;
}

RUN_CASES(CASE(as_end_of_number), CASE(as_neighbour_in_queue), CASE(as_state_of_tokenizer))
#else
RUN_CASES(CASE(as_end_of_number), CASE(as_neighbour_in_queue))
#endif
