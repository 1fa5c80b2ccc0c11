// Each object of a dead chain or cycle is finalized once, off the program's thread, with weak
// references to all of them already nil and its peers still readable.
#include "support/nodes.h"

#include <pthread.h>

enum { LENGTH = 500 };
static pthread_t main_thread;
static __weak id watchers[LENGTH + 1];
static id lasting;

@interface Peer : Mortal {
  @public
    __weak id weakPeer, weakLasting;
    void *sample;
}
@end
@implementation Peer
- (void)finalize {
    CHECK(!pthread_equal(pthread_self(), main_thread));
    for (int i = 1; i <= LENGTH; i++) CHECK(watchers[i] == nil);
    CHECK(weakPeer == nil && weakLasting == lasting);
    CHECK(objc_is_finalized(self) && !objc_is_finalized(lasting));
    if (number % 100 == 0) overwrite_freed_memory();
    Peer *peer = next;
    if (peer) {
        CHECK(objc_is_finalized(peer) && [peer class] == [Peer class]);
        CHECK(peer->number == number % LENGTH + 1 && is_intact(peer->sample, peer->number));
    }
    [super finalize];
}
@end

static void check_peers(bool is_cycle, bool is_old) {
    wiping(^{
        Peer *volatile first = new_ring([Peer class], LENGTH);
        Peer *peer = first;
        for (int i = 1; i <= LENGTH; i++) {
            Peer *following = peer->next;
            watchers[i] = peer;
            peer->weakPeer = following;
            peer->weakLasting = lasting;
            peer->sample = new_sample(i);
            if (i == LENGTH && !is_cycle) peer->next = nil;
            peer = following;
        }
        if (is_old) make_old(first);
    });
    // One collection is enough, since there is no order to keep.
    long before = finalized;
    autumn_gc_collect(AUTUMN_GC_FULL);
    CHECK(finalized == before + LENGTH);
    CHECK(deaths() == LENGTH && deaths() == 0);
}

int main(void) {
    main_thread = pthread_self();
    lasting = [Node new];
    for (int i = 0; i < 4; i++) check_peers(i & 1, i & 2);
}
