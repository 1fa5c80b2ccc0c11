// Part of the program, and also a library of its own.
static _Thread_local void *volatile scalar;
static __thread struct {
    long before;
    void *volatile slots[1000];
} record = {.before = 1};

void keep_in_scalar(void *block) { scalar = block; }
void keep_in_record(void *block) { record.slots[999] = block; }
