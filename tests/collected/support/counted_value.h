// A C++ value that counts its instances, and notices being destroyed twice.
#pragma once

#include "nodes.h"

static _Atomic long living_values;

struct Value {
    enum { ALIVE = 0x600D };
    volatile int seal = ALIVE;
    id object = nil;

    Value() { living_values++; }
    Value(const Value &other) : object(other.object) { living_values++; }
    Value &operator=(const Value &) = default;
    ~Value() {
        CHECK(seal == ALIVE);
        seal = 0;
        living_values--;
    }
};
