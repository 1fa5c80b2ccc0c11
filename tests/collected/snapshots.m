// Snapshots while threads change weak tables and the collector runs, among proxies and tagged
// pointers. Nothing crashes, and what is held stays whole.
#import <Foundation/Foundation.h>

#include "collect.h"
#include "threading.h"

#include <autumn/inspect.h>

static _Atomic bool is_over;

static void *churn(void *unused) {
    NSMapTable *table = [NSMapTable weakToStrongObjectsMapTable];
    NSMutableArray *recent = [NSMutableArray array];
    for (long turn = 0; !is_over; turn++) {
        NSObject *key = [NSObject new];
        [table setObject:@[ @(turn), @"tiny", [NSProxy alloc], key ] forKey:key];
        [recent addObject:key];
        if (recent.count < 100) continue;
        for (id each in recent) CHECK([[table objectForKey:each] lastObject] == each);
        [recent removeAllObjects];
        if (turn % 5000 == 99) autumn_gc_collect(AUTUMN_GC_FULL);
    }
    return unused;
}

int main(void) {
    char path[] = "/tmp/snapshots-XXXXXX";
    close(mkstemp(path));
    pthread_t threads[] = {start_thread(churn, NULL), start_thread(churn, NULL)};
    for (long round = 0; round < scaled(10, 1000); round++)
        CHECK(autumn_snapshot(path, AUTUMN_SNAPSHOT_STRINGS) && autumn_collect_cycles() == 0);
    is_over = true;
    for (int i = 0; i < 2; i++) join_thread(threads[i]);
    CHECK(unlink(path) == 0);
}
