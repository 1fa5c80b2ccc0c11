// Usage: heaps SHAPE COUNT. Leaves that many objects in the heap, and prints the address of one
// that is far from the roots.
#import <Foundation/Foundation.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

@interface Link : NSObject {
  @public
    Link *left, *right;
}
@end

@implementation Link
@end

// Not static, or the compiler would drop stores that nothing reads.
id root;
static uintptr_t hidden_last;

static Link *new_link(void) {
    Link *link = [Link new];
    hidden_last = ~(uintptr_t)link;
    return link;
}

static void list(long count) {
    Link *last = root = new_link();
    while (--count) last = last->left = new_link();
}

static Link *subtree(long count) {
    if (!count) return nil;
    Link *link = new_link();
    link->left = subtree(count / 2);
    link->right = subtree(count - 1 - count / 2);
    return link;
}

static void tree(long count) { root = subtree(count); }

static void array(long count) {
    NSMutableArray *all = root = [[NSMutableArray alloc] initWithCapacity:count];
    while (--count) [all addObject:new_link()];
}

static void cycles(long count) {
    for (; count > 0; count -= 2) {
        Link *link = new_link();
        link->left = new_link();
        link->left->right = link;
    }
}

static void ring(long count) {
    list(count);
    ((__bridge Link *)(void *)~hidden_last)->left = root;
    root = nil;
}

// Every edge leads to a far place in memory, which is the worst for the caches.
static void tangle(long count) {
    Link *__unsafe_unretained *all = (Link *__unsafe_unretained *)calloc(count, sizeof *all);
    list(count);
    long next = 0;
    for (Link *link = root; link; link = link->left) all[next++] = link;
    for (long i = 0; i < next; i++) all[i]->right = all[random() % next];
    free(all);
    root = nil;
}

// What a program does: it makes and drops collections, keeps some, and leaks a few.
static void work(long count) {
    NSMutableDictionary *recent = root = [NSMutableDictionary new];
    for (long i = 0; i < count / 10; i++) {
        @autoreleasepool {
            NSString *key = [NSString stringWithFormat:@"record number %ld", i * 7919 % 10007];
            recent[key] = @[ key, subtree(7), [NSMutableArray arrayWithObject:key] ];
            if (i % 1000 == 0) cycles(2);
        }
    }
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*build)(long);
    } SHAPES[] = {{"list", list}, {"tree", tree},     {"array", array}, {"cycles", cycles},
                  {"ring", ring}, {"tangle", tangle}, {"work", work}};
    for (size_t i = 0; count == 3 && i < sizeof SHAPES / sizeof *SHAPES; i++) {
        if (strcmp(SHAPES[i].name, arguments[1]) != 0) continue;
        SHAPES[i].build(strtol(arguments[2], NULL, 10));
        printf("%#lx\n", ~hidden_last);
        return EXIT_SUCCESS;
    }
    return EXIT_FAILURE;
}
