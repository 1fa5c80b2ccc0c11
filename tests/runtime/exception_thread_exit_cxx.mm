// In Objective-C++ too, pthread_exit runs each @finally and is not caught as an object.
#include "support/thread_exit.h"

int main() { check_thread_exit(); }
