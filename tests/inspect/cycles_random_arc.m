// In seeded random graphs, exactly the objects that no root owns are deallocated, each once. None
// is to which a root leads by unretained pointers.
#include "cycles.h"

#include <malloc.h>
#include <objc/runtime.h>

enum { SIZE = 300, ROOTS = 4 };
static Link *roots[ROOTS];
static __weak Link *links[SIZE];
static bool owns[SIZE][SIZE], is_reached[SIZE];
static int ends[SIZE];

// A stale word in recycled memory may rightly keep a cycle, which would spoil the exact comparison.
void __libc_free(void *block); // NOLINT(bugprone-reserved-identifier)

void scrubbing_free(void *block) __asm__("free");

void scrubbing_free(void *block) {
    if (block) explicit_bzero(block, malloc_usable_size(block));
    __libc_free(block);
}

static void note_end(__unsafe_unretained Link *link) { ends[link.number]++; }

static id wrapped(Link *target) {
    __block Link *variable = target;
    switch (random() % 6) {
    case 0: return @[ @"text", target ];
    case 1: return [NSMutableDictionary dictionaryWithObject:target forKey:@1];
    case 2: return [NSSet setWithObject:target];
    case 3:
        return ^{
            target.number = 0;
        };
    case 4:
        return ^{
            variable = nil;
        };
    default: return target;
    }
}

static void reach(long number) {
    if (is_reached[number]) return;
    is_reached[number] = true;
    for (long each = 0; each < SIZE; each++)
        if (owns[number][each]) reach(each);
}

// Most edges are short, so that there are many separate cycles.
static void build(void) {
    Link *made[SIZE];
    for (long i = 0; i < SIZE; i++) {
        links[i] = made[i] = [Link new];
        made[i].number = i;
        made[i].atDealloc = note_end;
    }
    for (long edge = 0, count = SIZE + random() % SIZE; edge < count; edge++) {
        long from = random() % SIZE,
             to = (from + SIZE - 3 + random() % (edge % 50 ? 6 : SIZE)) % SIZE;
        Link *holder = made[from];
        owns[from][to] = true;
        if (!holder.next)
            holder.next = wrapped(made[to]);
        else if (!holder.other)
            holder.other = wrapped(made[to]);
        else
            objc_setAssociatedObject(holder, (void *)(edge + 1), wrapped(made[to]),
                                     OBJC_ASSOCIATION_RETAIN);
        holder.weakly = made[random() % SIZE];
    }
    for (int i = 0; i < ROOTS; i++) reach((roots[i] = made[random() % SIZE]).number);
}

static void check_ends(void) {
    autumn_collect_cycles();
    apart(^{
        for (long i = 0; i < SIZE; i++)
            CHECK(ends[i] == !is_reached[i] && !links[i] == !is_reached[i] &&
                  links[i].number == (is_reached[i] ? i : 0));
    });
}

static void point_at_random(void) {
    for (int i = 0; i < SIZE / 10; i++) {
        long from = i < ROOTS ? roots[i].number : random() % SIZE, to = random() % SIZE;
        if (!links[from] || !links[to] || links[from].unretained) continue;
        links[from].unretained = links[to];
        owns[from][to] = true;
    }
    memset(is_reached, 0, sizeof is_reached);
    for (int i = 0; i < ROOTS; i++) reach(roots[i].number);
}

// Their owners have to stay too, so more is left than is reached.
static void check_unretained_stay(void) {
    apart(^{
        point_at_random();
    });
    autumn_collect_cycles();
    apart(^{
        for (long i = 0; i < SIZE; i++) {
            CHECK(ends[i] == !links[i] && (links[i] || !is_reached[i]));
            links[i].unretained = nil;
        }
    });
}

int main(void) {
    for (long seed = 1; seed <= scaled(21, 1500); seed++) {
        srandom(seed);
        apart(^{
            build();
        });
        seed % 3 ? check_ends() : check_unretained_stay();
        apart(^{
            for (int i = 0; i < ROOTS; i++) roots[i] = nil;
        });
        memset(is_reached, 0, sizeof is_reached);
        check_ends();
        memset(owns, 0, sizeof owns);
        memset(ends, 0, sizeof ends);
    }
}
