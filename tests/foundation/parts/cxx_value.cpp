#include "cxx_value.h"

int live_cxx_values;

struct Value {
    int number;
    explicit Value(int number) : number(number) { live_cxx_values++; }
    ~Value() { live_cxx_values--; }
};

void throw_cxx_value(int number) { throw Value(number); }
