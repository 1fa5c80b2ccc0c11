// The floor under a send: counted.m's send_one_class, as a call through a C table of functions.
#include "clock.h"
#include <stdio.h>

typedef struct Node Node;
typedef struct {
    long (*value)(const Node *node);
} Functions;

struct Node {
    const Functions *functions;
    long value;
};

static long value(const Node *node) { return node->value; }

static const Functions functions = {value};
static Node one = {&functions, 1};
static Node *volatile subject = &one;

enum { CALLS = 10000000, ROUNDS = 7 };

int main(void) {
    double best = 1e30;
    for (int round = 0; round < ROUNDS; round++) {
        long long start = nanoseconds(CLOCK_MONOTONIC);
        const Node *node = subject;
        long sum = 0;
        for (long i = 0; i < CALLS; i++) sum += node->functions->value(node);
        if (sum != CALLS) return 1;
        double each = (double)(nanoseconds(CLOCK_MONOTONIC) - start) / CALLS;
        if (each < best) best = each;
    }
    printf("table_call %.2f\n", best);
}
