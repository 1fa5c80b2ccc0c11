// +initialize may allocate and collect while another thread waits for it. The waiting thread holds
// up no collection, and the arguments of its message survive.
#include "../objects/support/workers.h"
#include "support/nodes.h"

static sem_t has_begun, will_send;
static id made_early;

@interface Slow : NSObject
@end
@implementation Slow
+ (void)initialize {
    made_early = new_mortal(1);
    sem_post(&has_begun);
    CHECK(sem_wait(&will_send) == 0);
    usleep(50000);
    CHECK(deaths() == 0);
}
+ (void)take:(id)first and:(id)second real:(double)real {
    CHECK(is_alive(made_early, 1) && is_alive(first, 2) && is_alive(second, 3) && real == 0.5);
}
@end

int main(void) {
    CHECK(sem_init(&has_begun, 0, 0) == 0 && sem_init(&will_send, 0, 0) == 0);
    in_parallel(2, ^(int index) {
        if (index == 1) {
            CHECK(sem_wait(&has_begun) == 0);
            sem_post(&will_send);
        }
        [Slow take:new_mortal(2) and:new_mortal(3) real:0.5];
    });
    CHECK(deaths() == 4);
}
