// A thread that is ending hands over a shaded block just after the collector has found the queue
// empty. Marking must not close before that block is scanned.
#include "../support/cycles.h"

static Box *volatile shaded;
static sem_t has_box, may_shade;

static void *shade_and_end(void *unused) {
    Box *volatile box = new_boxed_sample();
    sem_post(&has_box);
    sem_wait(&may_shade);
    shaded = box;
    return NULL;
}

int main(void) {
    sem_init(&has_box, 0, 0);
    sem_init(&may_shade, 0, 0);
    pthread_t thread = start_thread(shade_and_end);
    sem_wait(&has_box);
    Gate *gate = start_cycle_until(BEFORE_A_ROUND);
    Gate *sharing = gate_at("collector: sharing");
    sem_post(&may_shade);
    gate_await(sharing);

    gate = go_on_until(gate, HAS_SEIZED);
    gate_open(sharing);
    CHECK(pthread_join(thread, NULL) == 0);
    gate = go_on_until(gate, HAS_CLOSED);
    void *volatile sample = take_from(shaded);
    finish_cycle(gate);
    CHECK(is_intact(sample, SEED));
}
