// Row 31: no system call is cut short by a thousand collections, and `errno` stays as it was.
#include "support/workload.h"

#include <errno.h>
#include <poll.h>
#include <sys/epoll.h>

static int ends[2];
static atomic_int started;
static atomic_bool is_over;

// This alone cannot be woken, so it is done in pieces, each of which must last.
static void in_nanosleep(void) {
    while (!is_over) {
        double start = seconds_now();
        CHECK(nanosleep(&(struct timespec){.tv_nsec = 200000000}, NULL) == 0);
        CHECK(seconds_now() - start >= 0.2);
    }
}

static void in_poll(void) { CHECK(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, -1) == 1); }

static void in_epoll_wait(void) {
    struct epoll_event event = {.events = EPOLLIN};
    int set = epoll_create1(0);
    CHECK(epoll_ctl(set, EPOLL_CTL_ADD, ends[0], &event) == 0);
    CHECK(epoll_wait(set, &event, 1, -1) == 1);
}

static void in_read(void) { CHECK(read(ends[0], autumn_gc_allocate(8), 8) == 0); }

// The collector's slow paths make system calls of their own.
static void in_allocation(void) {
    while (!is_over) {
        make_shared(new_list(64 * KB));
        make_shared(autumn_gc_allocate(100 * KB));
        CHECK(*(volatile int *)&errno == EDOM);
        sched_yield();
    }
}

static void *sit(void *call) {
    Cell *list = new_list(KB);
    started++;
    errno = EDOM;
    ((void (*)(void))call)();
    CHECK(errno == EDOM && is_over);
    check_list(list, KB);
    return NULL;
}

int main(void) {
    void (*const calls[])(void) = {in_nanosleep, in_poll, in_epoll_wait, in_read, in_allocation};
    enum { CALLS = sizeof calls / sizeof *calls };
    pthread_t threads[CALLS];
    CHECK(pipe(ends) == 0);
    for (int i = 0; i < CALLS; i++) threads[i] = start_thread(sit, (void *)calls[i]);
    wait_until(&started, CALLS);
    errno = EDOM;
    for (int i = 0; shared_collections() < 1000 / LIGHTENING; i++)
        autumn_gc_collect(i % 2 ? AUTUMN_GC_FULL : AUTUMN_GC_YOUNG);
    CHECK(errno == EDOM);
    is_over = true;
    close(ends[1]);
    for (int i = 0; i < CALLS; i++) join_thread(threads[i]);
}
