#define Item PartItem
#include "side.h"

static int category_loads;
static bool was_collected_in_constructor;

@implementation Item (Loading)
+ (void)load {
    category_loads++;
}
@end

__attribute__((constructor(101))) static void note_mode(void) {
    was_collected_in_constructor = objc_collectingEnabled();
}

static void check_alone(bool is_collected) {
    CHECK(loads == 1 && category_loads == 1);
    CHECK(was_collected_in_load == is_collected && was_collected_in_constructor == is_collected);
    check_handing_over(&own_side, &own_side, is_collected);
}

const Part part = {&own_side, check_alone};
