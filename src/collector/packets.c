#include "collector/packets.h"

#include "collector/mappings.h"

Lock packet_lock;
static Packets spare;
// Mapped, but not yet touched.
static Packet *fresh, *fresh_end;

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
