// C++ objects in blocks and __block variables are copied by their constructors, and destroyed once.
#include "check.h"

#include <Block.h>

static int values;

struct Value {
    const Value *address = this; // A bitwise copy would leave this behind.
    int number = 1;
    Value() { values++; }
    Value(const Value &other) : number(other.get()) { values++; }
    ~Value() { values -= get() != 0; }
    int get() const {
        CHECK(address == this);
        return number;
    }
};

typedef int (^Reader)(void);

static Reader make_reader() {
    Value captured;
    __block Value shared;
    Reader reader = Block_copy(^{
        return captured.get() + shared.get();
    });
    captured.number = 100;
    shared.number = 20;
    return reader;
}

int main() {
    Reader reader = make_reader();
    CHECK(values == 2 && reader() == 21);
    Block_release(Block_copy(reader));
    CHECK(values == 2);
    Block_release(reader);
    CHECK(values == 0);
}
