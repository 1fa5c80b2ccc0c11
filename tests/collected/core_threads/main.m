#import <Foundation/Foundation.h>

#include "foreign.h"
#include "threading.h"
#include <objc/objc-auto.h>

enum { COUNT = 200, SEAL = 42 };

@interface Box : NSObject {
  @public
    long seal;
}
@end

static Box *new_box(void) {
    Box *box = [Box new];
    box->seal = SEAL;
    return box;
}

@implementation Box
- (Two)two {
    return (Two){new_box(), new_box()};
}
@end

@interface Relay : NSProxy
@end
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Box instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation invokeWithTarget:new_box()];
}
@end

static void check_box(id box) { CHECK(((Box *)box)->seal == SEAL); }

static void collect(void) {
    objc_clear_stack(0);
    [[NSGarbageCollector defaultCollector] collectExhaustively];
}

static void *collect_on_request(void *unused) {
    for (;;) {
        sem_wait(&collection_wanted);
        collect();
        sem_post(&collection_done);
    }
}

static NSData *volatile mail;
static Box *volatile kept[COUNT];

static void *open_mail(void *unused) {
    [mail getBytes:(void *)kept length:sizeof kept];
    return NULL;
}

// Another thread is running, so the boxes are published only if the data does it.
static void *send_mail(void *unused) {
    Box *volatile *boxes = NSAllocateCollectable(sizeof kept, NSScannedOption);
    for (int i = 0; i < COUNT; i++) boxes[i] = new_box();
    mail = [NSData dataWithBytes:(void *)boxes length:sizeof kept];
    join_thread(start_thread(open_mail, NULL));
    check_box(boxes[0]);
    return NULL;
}

static pthread_key_t early_key, late_key;
static __weak NSThread *last_thread;

static void ask_for_thread(void *unused) { last_thread = [NSThread currentThread]; }

static void *set_keys(void *unused) {
    pthread_setspecific(early_key, &early_key);
    pthread_setspecific(late_key, &late_key);
    return NULL;
}

static void check_thread_object_made_at_exit(void) {
    pthread_key_create(&early_key, pause_in_second_pass);
    [NSThread class];
    pthread_key_create(&late_key, ask_for_thread);
    join_thread(start_thread(set_keys, NULL));
    collect();
    CHECK(!last_thread);
}

static void check_table_survives_removing_associations(void) {
    NSMapTable *table = [NSMapTable
        mapTableWithKeyOptions:NSPointerFunctionsMallocMemory |
                               NSPointerFunctionsCStringPersonality | NSPointerFunctionsCopyIn
                  valueOptions:0];
    NSMapInsert(table, "key", new_box());
    objc_removeAssociatedObjects(table);
    collect();
    CHECK([table count] == 1);
    check_box(NSMapGet(table, "key"));
}

int main(void) {
    sem_init(&collection_wanted, 0, 0);
    sem_init(&collection_done, 0, 0);
    start_thread(collect_on_request, NULL);
    send_and_pause([Relay alloc], @selector(two), check_box);
    join_thread(start_thread(send_mail, NULL));
    collect();
    for (int i = 0; i < COUNT; i++) check_box(kept[i]);
    check_thread_object_made_at_exit();
    check_table_survives_removing_associations();
}
