// The dynamic linker gives the symbols of blocks to the first library that has them, which may be
// libdispatch's libBlocksRuntime.
#include "os/report.h"
#include "os/system.h"

extern __attribute__((visibility("default"))) char _NSConcreteStackBlock[];

// A program may hold a mere copy of ours.
AT_START(LAYER_OBJECTS) void report_a_rival(void) {
    static const char marker;
    ImagePlace ours, chosen;
    if (system_find_image(&marker, &ours) && system_find_image(_NSConcreteStackBlock, &chosen) &&
        chosen.path[0] && chosen.path != ours.path)
        report(
            "%s was loaded before %s and takes over blocks, which will not keep the objects that "
            "they capture; link with -lobjc first",
            chosen.path, system_image_path(&marker));
}
