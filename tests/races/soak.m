// Threads pass objects through atomic properties and weak slots at random, and dawdle at probe
// points. Every object that a thread holds must be alive, and all must die exactly once.
#include "race.h"

enum { THREADS = 4, PLACES = 8, ALIVE = 0x600D, DAWDLE_ONE_IN = 64 };

@interface Canary : Subject {
  @public
    _Atomic int state;
}
@end

@implementation Canary
- (void)dealloc {
    CHECK(state == ALIVE);
    state = 0;
    [super dealloc];
}
@end

static _Thread_local unsigned seed;
static _Atomic int births;
static Subject *strong_places[PLACES];
static id weak_places[PLACES];

static void dawdle(const char *point) {
    if (rand_r(&seed) % DAWDLE_ONE_IN == 0) usleep(50);
}

// Each thread makes classes of its own, since a class that keeps being shared loses its bias.
static Class fresh_class(void) {
    static _Atomic int count;
    char name[32];
    snprintf(name, sizeof name, "Canary%d", count++);
    Class cls = objc_allocateClassPair([Canary class], name, 0);
    objc_registerClassPair(cls);
    return cls;
}

static Canary *next_object(Canary *held, Class cls) {
    int place = rand_r(&seed) % PLACES;
    switch (rand_r(&seed) % 6) {
    case 0: {
        Canary *fresh = [cls new];
        fresh->state = ALIVE;
        births++;
        return fresh;
    }
    case 1: strong_places[place].value = held; break;
    case 2: objc_storeWeak(&weak_places[place], held); break;
    case 3: return [strong_places[place].value retain];
    case 4: return objc_loadWeakRetained(&weak_places[place]);
    default:
        for (int i = 0; i < 8; i++) [[held retain] release];
    }
    return [held retain];
}

// A short life, because a new thread starts with its bias active.
static void work(unsigned first_seed) {
    seed = first_seed;
    Class cls = fresh_class();
    Canary *held = nil;
    for (int step = 0; step < 40; step++) {
        Canary *next = next_object(held, cls);
        CHECK(!held || held->state == ALIVE);
        CHECK(!next || next->state == ALIVE);
        [held release];
        held = next;
    }
    [held release];
}

static void soak(void) {
    autumn_test_probe = dawdle;
    for (int i = 0; i < PLACES; i++) strong_places[i] = [Subject new];
    // Without a safeguard, a failure is likely within the first few rounds; this leaves no doubt.
    long rounds = autumn_test_dropped_safeguard ? 20000 : scaled(500, 20000);
    for (long round = 0; round < rounds; round++) {
        pthread_t threads[THREADS];
        void (^bodies[THREADS])(void);
        for (int i = 0; i < THREADS; i++)
            threads[i] = start_thread(bodies[i] = [^{
                                          work(round * THREADS + i);
                                      } copy]);
        for (int i = 0; i < THREADS; i++) {
            pthread_join(threads[i], NULL);
            [bodies[i] release];
        }
        for (int i = 0; i < PLACES; i++) strong_places[i].value = nil;
        CHECK(births > 0 && deallocations == births);
    }
}

int main(void) { check_safeguard("wait for the owner", soak); }
