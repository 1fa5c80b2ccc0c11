// The C library keeps some pointers in `malloc` memory, so the collector holds those for it.
#include "support/subject.h"

static FILE *file;

static void give_to_setvbuf(void) {
    CHECK((file = tmpfile()) && setvbuf(file, new_subject(), _IOFBF, SAMPLE_SIZE) == 0);
}

static void give_to_setbuf(void) {
    void *buffer = write_pattern(autumn_gc_allocate_unscanned(BUFSIZ), BUFSIZ, SUBJECT_SEED);
    subject = hide(buffer);
    subject_watch = NULL;
    CHECK((file = tmpfile()) != NULL);
    setbuf(file, buffer);
}

static void give_to_fmemopen(void) { CHECK((file = fmemopen(new_subject(), SAMPLE_SIZE, "r"))); }
static void close_file(void) { CHECK(fclose(file) == 0); }

static void give_to_putenv(void) { CHECK(putenv(GC_strdup("SEASON=autumn")) == 0); }

#ifdef __GLIBC__ // musl has no on_exit.
static void finish(int status, void *sample) {
    collect_and_overwrite();
    CHECK(is_intact(sample, 3));
    _exit(status - 7);
}

static void give_to_on_exit(void) {
    // Past the table that the C library has among its globals.
    for (int i = 0; i < 40; i++) CHECK(on_exit(finish, new_sample(3)) == 0);
}
#endif

int main(void) {
    check_holder(give_to_setvbuf, close_file);
    check_holder(give_to_setbuf, close_file);
    check_holder(give_to_fmemopen, close_file);
    run_and_wipe(give_to_putenv);
#ifdef __GLIBC__
    run_and_wipe(give_to_on_exit);
    int status = 7;
#else
    int status = 0;
#endif
    collect_and_overwrite();
    const char *season = getenv("SEASON");
    CHECK(season && strcmp(season, "autumn") == 0);
    return status;
}
