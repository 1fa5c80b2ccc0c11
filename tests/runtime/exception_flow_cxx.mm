// Objective-C++ keeps the same order of cleanups and the same lifetimes as Objective-C.
#include "support/exception_flow.h"

int main() { check_exception_flow(); }
