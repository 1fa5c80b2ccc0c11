// What each service costs an object, under ARC and with --gc. Usage: services ROW.
// A row is one long run that ends with a collection, so it pays for the garbage that it makes.
#include "../clock.h"
#include "../root.h"
#include "check.h"
#include <objc/objc-auto.h>
#include <pthread.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

@interface Item : Root {
  @public
    long value;
    __weak Item *peer;
}
@property(nonatomic, copy) long (^action)(void);
@end

@implementation Item
@end

@interface Plain : Root {
  @public
    long value;
}
@end

@implementation Plain
@end

static long deaths;

@interface Mortal : Plain
@end

@implementation Mortal
#if __has_feature(objc_arc)
- (void)dealloc {
#else
- (void)finalize {
#endif
    deaths++;
}
@end

static Item *subject, *other;
static char key;

static void alloc(long n) {
    for (long i = 0; i < n; i++) CHECK([[Plain alloc] init]->value == 0);
}

static void finalizable(long n) {
    enum { HELD_BY_STALE_WORDS = 100 };
    for (long i = 0; i < n; i++) CHECK([[Mortal alloc] init]->value == 0);
    objc_collect(OBJC_FULL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    CHECK(deaths > n - HELD_BY_STALE_WORDS);
}

static OPAQUE long value_of_peer(Item *item) { return item->peer->value; }

static void weak_load(long n) {
    subject->peer = other;
    for (long i = 0; i < n; i++) CHECK(value_of_peer(subject) == 2);
}

static void weak_store(long n) {
    for (long i = 0; i < n; i++) subject->peer = i & 1 ? subject : other;
}

static void weak_to_new_object(long n) {
    for (long i = 0; i < n; i++) {
        Item *item = [[Item alloc] init];
        subject->peer = item;
        CHECK(value_of_peer(subject) == item->value);
    }
}

static OPAQUE long act(Item *item) { return item.action(); }

static void block_copy(long n) {
    Item *captured = subject;
    for (long i = 0; i < n; i++) {
        other.action = ^{
            return captured->value + i;
        };
        CHECK(act(other) == i + 1);
    }
}

static void block_with_variable(long n) {
    for (long i = 0; i < n; i++) {
        __block long count = i;
        other.action = ^{
            return ++count;
        };
        CHECK(act(other) == i + 1);
    }
}

static void synchronized(long n) {
    for (long i = 0; i < n; i++) @synchronized(other) {
            other->value = 2;
        }
}

static void synchronized_new_object(long n) {
    for (long i = 0; i < n; i++) {
        Plain *plain = [[Plain alloc] init];
        @synchronized(plain) {
            plain->value = i;
        }
    }
}

static void associate(id owner, id value) {
    objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK(objc_getAssociatedObject(owner, &key) == value);
}

static void association(long n) {
    for (long i = 0; i < n; i++) associate(subject, i & 1 ? other : subject);
}

static void association_new_object(long n) {
    for (long i = 0; i < n; i++) associate([[Plain alloc] init], other);
}

static void *do_nothing(void *unused) { return unused; }

int main(int argc, char **argv) {
#define ROW(name, n) {#name, name, n}
    static const struct {
        const char *name;
        void (*run)(long);
        long n;
    } rows[] = {
        ROW(alloc, 20000000),
        ROW(finalizable, 3000000),
        ROW(weak_load, 20000000),
        ROW(weak_store, 10000000),
        ROW(weak_to_new_object, 3000000),
        ROW(block_copy, 5000000),
        ROW(block_with_variable, 3000000),
        ROW(synchronized, 10000000),
        ROW(synchronized_new_object, 3000000),
        ROW(association, 10000000),
        ROW(association_new_object, 3000000),
    };
    size_t r = 0;
    while (argc == 2 && r < sizeof rows / sizeof *rows && strcmp(argv[1], rows[r].name) != 0) r++;
    CHECK(argc == 2 && r < sizeof rows / sizeof *rows);
    subject = [Item new];
    other = [Item new];
    subject->value = 1;
    other->value = 2;
    pthread_t second; // Every row runs in a process that has had a second thread.
    CHECK(pthread_create(&second, NULL, do_nothing, NULL) == 0 && pthread_join(second, NULL) == 0);

    long long start = nanoseconds(CLOCK_MONOTONIC);
    @autoreleasepool {
        rows[r].run(rows[r].n);
    }
    objc_collect(OBJC_FULL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    printf("each %.2f\n", (double)(nanoseconds(CLOCK_MONOTONIC) - start) / (double)rows[r].n);
}
