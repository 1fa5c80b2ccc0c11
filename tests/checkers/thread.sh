# ThreadSanitizer knows each order that the runtime gives, and still finds a race on an ivar.
source "$(dirname "$0")/support/script.sh"
needs_sanitizer thread

# It would wait a second at the end for the collector's threads.
export TSAN_OPTIONS=atexit_sleep_ms=0

check() {
    prints "" ./program
    fails_with 'data race' ./program race
}

for how in "${counted_builds[@]}" "${collected_builds[@]}"; do
    build "$how" threads.m -fsanitize=thread
    check
    [[ $how != *--dual* ]] || OBJC_DISABLE_GC=YES check
done

# Collected code from both sides of the option is refused, whichever way it is linked.
echo 'int main(void) {}' >empty.c
autumn-cc --gc -c empty.c
autumn-cc --gc -fsanitize=thread empty.o
fails_with 'compiled without -fsanitize=thread' ./a.out
autumn-cc -fsanitize=thread empty.o
fails_with 'ThreadSanitizer occupies the addresses' ./a.out
