#include "collector/packets.h"

#include "heap/span.h"
#include "os/system.h"

Lock packet_lock;
static Packets spare;
// Mapped, but not yet touched.
static Packet *fresh, *fresh_end;

void *must_map(size_t size) {
    void *memory = system_map(round_up(size, UNIT_SIZE), UNIT_SIZE);
    if (!memory) fatal("out of memory: the collector needs %zu bytes for its own records", size);
    return memory;
}

Packet *packet_new(void) {
    enum { AT_ONCE = 256 };
    lock(&packet_lock);
    Packet *packet = packets_pop(&spare);
    if (!packet && fresh == fresh_end) {
        fresh = must_map(AT_ONCE * sizeof *fresh);
        fresh_end = fresh + AT_ONCE;
    }
    if (!packet) packet = fresh++;
    unlock(&packet_lock);
    packet->count = 0;
    return packet;
}

void packet_free(Packet *packet) {
    lock(&packet_lock);
    packets_push(&spare, packet);
    unlock(&packet_lock);
}
