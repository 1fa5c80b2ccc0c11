// A weak pointer to what is not in the heap stays as it is.
#include "../objects/support/tagged.h"
#include "support/nodes.h"

int main(void) {
    id global_block = ^{
    };
    id lasting[] = { [Node class], global_block, tagged(5), @protocol(NSCopying) };
    __weak id weak[4];
    for (int i = 0; i < 4; i++) weak[i] = lasting[i];
    collect_and_overwrite();
    for (int i = 0; i < 4; i++) CHECK(weak[i] == lasting[i]);
}
