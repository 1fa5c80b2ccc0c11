// Foreign code may keep a pointer that it got in a `va_list`, from a register or from the stack.
#include "../../collector/support/subject.h"
#include "library.h"
#include "threading.h"

NOINLINE static void keep_last(int count, ...) {
    va_list pointers;
    va_start(pointers, count);
    library_keep_last(count, pointers);
    va_end(pointers);
}

static void pass_in_register(void) { keep_last(1, new_subject()); }
static void pass_on_stack(void) {
    keep_last(8, NULL, NULL, NULL, NULL, NULL, NULL, NULL, new_subject());
}

static void *check_both(void *unused) {
    check_holder(pass_in_register, library_forget);
    check_holder(pass_on_stack, library_forget);
    return NULL;
}

// On a second thread, since the end of solitude would publish the whole stack.
int main(void) { join_thread(start_thread(check_both, NULL)); }
