// Large enough for the collector to spend some time in it.
static void *volatile slots[1 << 16];
static _Thread_local void *volatile last_kept;

void keep(void *block) { last_kept = slots[sizeof slots / sizeof *slots - 1] = block; }
void *kept(void) { return slots[sizeof slots / sizeof *slots - 1]; }
