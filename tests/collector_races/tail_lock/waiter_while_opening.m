// A thread goes to sleep at the lock after the holder has seen that nobody waits. It is woken.
#include "contenders.h"

int main(void) {
    contended = [NSObject new];
    Gate *gate = gate_at(ABOUT_TO_OPEN);
    start_thread(contend);
    gate_await(gate);
    start_sleeper();
    gate_open(gate);
    CHECK(all_get_through(2));
}
