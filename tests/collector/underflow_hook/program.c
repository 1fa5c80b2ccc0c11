#include <autumn/gc.h>

int main(void) { autumn_gc_release(autumn_gc_allocate(8)); }
