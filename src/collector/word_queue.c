#include "collector/word_queue.h"

// No packet of a queue is empty.
static void add_packets(WordQueue *queue, Packet *first, Packet *last) {
    *(queue->first ? &queue->last->next : &queue->first) = first;
    queue->last = last;
    last->next = NULL;
}

void word_queue_push(WordQueue *queue, uintptr_t word) {
    if (UNLIKELY(!queue->first || queue->last->count == PACKET_CAPACITY)) {
        Packet *packet = packet_new();
        add_packets(queue, packet, packet);
    }
    queue->last->words[queue->last->count++] = word;
    store_release(&queue->pushed, queue->pushed + 1);
}

uintptr_t word_queue_pop(WordQueue *queue) {
    Packet *packet = queue->first;
    if (!packet) return 0;
    uintptr_t word = packet->words[queue->taken++];
    store_release(&queue->popped, queue->popped + 1);
    if (UNLIKELY(queue->taken == packet->count)) {
        queue->first = packet->next;
        queue->taken = 0;
        packet_free(packet);
    }
    return word;
}

void word_queue_append(WordQueue *queue, WordQueue *from) {
    ASSERT(!from->taken);
    if (!from->first) return;
    add_packets(queue, from->first, from->last);
    store_release(&queue->pushed, queue->pushed + word_queue_length(from));
    store_release(&from->popped, from->pushed);
    from->first = NULL;
}

void word_queue_visit(const WordQueue *queue, Lock *guard, RangeVisitor *visit, void *context) {
    const Packet *packet = NULL;
    size_t position = 0; // Of the packet's first word, counted as `popped` is.
    do {
        lock(guard);
        size_t skipped = 0;
        if (!packet || (position <= queue->popped && SAFEGUARD("overtaken in the queue"))) {
            packet = queue->first;
            skipped = queue->taken;
            position = queue->popped - skipped;
        }
        if (!packet) return unlock(guard);
        visit(context, packet->words + skipped, (packet->count - skipped) * sizeof(uintptr_t));
        position += packet->count;
        packet = packet->next;
        unlock(guard);
        PROBE("collector: has visited a packet of a queue");
    } while (packet);
}
