// Maps work on the smallest stack that a thread can have.
#include "threading.h"

#include <climits>
#include <map>

static void *use_map(void *) {
    constexpr int count = 100;
    std::map<int, int> squares;
    for (int i = 0; i < count; i++) squares[i] = i * i;
    for (int i = 0; i < count; i += 2) squares.erase(i);
    CHECK(squares.size() == count / 2 && squares.at(9) == 81);
    return nullptr;
}

int main() {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN) == 0);
    CHECK(pthread_create(&thread, &attributes, use_map, nullptr) == 0);
    join_thread(thread);
}
