// Moving a __block variable to the heap may copy a block that captures that very variable.
#include "check.h"

#include <Block.h>

struct Holder {
    int (^block)(void) = nullptr;
    int number = 3;
    Holder() = default;
    Holder(const Holder &other) : block(Block_copy(other.block)), number(other.number) {}
};

int main() {
    __block Holder holder;
    int (^read)(void) = ^{
        return holder.number;
    };
    holder.block = read;
    int (^copy)(void) = Block_copy(read);
    holder.number++;
    CHECK(copy() == 4 && holder.block() == 4);
}
