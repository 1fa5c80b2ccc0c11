// Cleanups run once and in order through rethrows and nested exceptions, and a thrown object lives
// exactly until its last handler ends.
#include "support/exception_flow.h"

int main(void) { check_exception_flow(); }
