// A weak pointer follows its object and then becomes nil, wherever it is kept.
#include "support/nodes.h"

typedef struct {
    int before;
    __weak id weak;
} Record;

@interface Holder : NSObject {
  @public
    __weak id ivar;
    __weak id array[3];
    Record record;
    long padding[40];
    __weak id distant;
}
@end
@implementation Holder
@end

static __weak id global;

static void check_record(Record *record) { CHECK_WEAK(Holder, record->weak); }

int main(void) {
    CHECK_WEAK(Holder, owner->ivar);
    CHECK_WEAK(Holder, owner->array[2]);
    CHECK_WEAK(Holder, owner->record.weak);
    CHECK_WEAK(Holder, owner->distant);
    CHECK_WEAK(Holder, global);

    __weak id local = nil;
    __weak id *address = &local;
    CHECK_WEAK(Holder, *address);

    Record on_stack = {0, nil};
    check_record(&on_stack);
    check_record(autumn_gc_allocate(sizeof(Record)));
    check_record(autumn_gc_allocate_unscanned(sizeof(Record)));
    Record *plain = calloc(1, sizeof *plain);
    check_record(plain);
    free(plain);
}
