// Packets of words, in which threads hand each other blocks to scan and remembered slots. They do
// not come from malloc, which a signal handler that is met may have interrupted.
#pragma once

#include "os/lock.h"

enum { PACKET_CAPACITY = 510 };

typedef struct Packet {
    struct Packet *next;
    size_t count;
    uintptr_t words[PACKET_CAPACITY];
} Packet;

typedef struct {
    Packet *top;
    size_t length;
} Packets;

// Guards every Packets that threads share. No other lock is taken under it.
INTERNAL Lock packet_lock;

// These two take the lock.
Packet *packet_new(void);
void packet_free(Packet *packet);

static inline void packets_push(Packets *packets, Packet *packet) {
    packet->next = packets->top;
    packets->top = packet;
    store_relaxed(&packets->length, packets->length + 1);
}

static inline Packet *packets_pop(Packets *packets) {
    Packet *packet = packets->top;
    if (!packet) return NULL;
    packets->top = packet->next;
    store_relaxed(&packets->length, packets->length - 1);
    return packet;
}
