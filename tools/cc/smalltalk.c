#include "cc/smalltalk.h"

#include "cc/flags.h"
#include "common/child.h"
#include "common/fail.h"
#include "common/text.h"
#include "common/tree.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Every child inherits it, and nothing is left to remove.
static const char *new_file_in_memory(void) {
    int descriptor = memfd_create("translation", 0);
    if (descriptor < 0)
        fail("cannot create a file for Smalltalk's translation: %s", strerror(errno));
    return text_format("/proc/self/fd/%d", descriptor);
}

void smalltalk_translate(Arguments *command, const Request *request, const char *const *items) {
    if (access(tree_path(SMALLTALK_LIBRARY ".a"), F_OK) != 0)
        fail("this Autumn was built without GMP, which Smalltalk needs");
    Arguments translator = {0};
    ARGUMENTS_ADD(&translator, tree_path("lib/autumn/autumn-smalltalk"));
    for (size_t index = 0; index < request->smalltalk_inputs.count; index++) {
        const char *source = request->smalltalk_inputs.items[index],
                   *translation = new_file_in_memory();
        if (strchr(source, ';'))
            fail("clang cannot take '%s' as Smalltalk, because of its semicolon", source);
        ARGUMENTS_ADD(&translator, translation);
        ARGUMENTS_ADD(command, "-Xclang", "-remap-file", "-Xclang",
                      text_format("%s;%s", source, translation));
    }
    ARGUMENTS_ADD(&translator, "--");
    arguments_append(&translator, items);
    child_hold_signals();
    int status = child_run(&translator, NULL, NULL);
    if (status != 0) child_imitate_end(status);
    child_release_signals();
    // A ^ in a block is an exception, and no rare one. A level of nesting takes several braces.
    ARGUMENTS_ADD(command, "--start-no-unused-arguments", "-fobjc-arc-exceptions",
                  "-fbracket-depth=1024", "-fdollars-in-identifiers");
    // A block's signature must tell the types of the blocks that it takes and gives.
    ARGUMENTS_ADD(command, "-Xclang", "-fencode-extended-block-signature");
    // ARC's optimiser would need memory by the square of a method's length.
    ARGUMENTS_ADD(command, "-mllvm", "-arc-opt-max-ptr-states=256", "--end-no-unused-arguments");
}
