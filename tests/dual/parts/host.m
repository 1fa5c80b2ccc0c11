#define Item HostItem
#include "side.h"

int main(int count, char **arguments) {
    bool is_collected = expects_collector(arguments);
    const Part *part = find_part(count, arguments);
    CHECK(loads == 1 && was_collected_in_load == is_collected);
    part->check_alone(is_collected);
    check_handing_over(&own_side, part->side, is_collected);
    check_handing_over(part->side, &own_side, is_collected);
    puts(arguments[1]);
}
