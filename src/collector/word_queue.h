// A queue of words that are not zero, kept in packets. All zeroes is an empty one. The caller does
// the locking, but may read `pushed` and `popped` without it.
#pragma once

#include "collector/mutator.h"

typedef struct {
    Packet *first, *last;
    size_t taken;          // From the first packet.
    size_t pushed, popped; // These only grow.
} WordQueue;

static inline size_t word_queue_length(const WordQueue *queue) {
    size_t popped = load_acquire(&queue->popped);
    return load_acquire(&queue->pushed) - popped;
}

void word_queue_push(WordQueue *queue, uintptr_t word);
// Zero if the queue is empty.
uintptr_t word_queue_pop(WordQueue *queue);
// Empties `from`, from which nothing has been popped.
void word_queue_append(WordQueue *queue, WordQueue *from);
// Takes the lock for a packet at a time. It visits every word that is in the queue throughout.
void word_queue_visit(const WordQueue *queue, Lock *guard, RangeVisitor *visit, void *context);
