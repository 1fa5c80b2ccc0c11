# A question leaves gdb and the program as they were, and takes a snapshot only when it must.
# shellcheck shell=bash disable=SC2016
source "$(dirname "$0")/../support/debugging.sh"

# A snapshot's folder tells it from another.
listing='shell ls -lR "$TMPDIR"'
state='thread
frame
info all-registers
info breakpoints
show scheduler-locking
show unwindonsignal
show language
print turns
print $_siginfo'

is_as_before() {
    local command
    while IFS= read -r command; do
        diff <(answer "$command" 1 | sed 's/^\$[0-9]*//') \
            <(answer "$command" 2 | sed 's/^\$[0-9]*//') || fail "'$command' has changed"
    done <<<"$state"
}

for mode in arc gc; do
    subject undisturbed "$mode" -g -O2
    # The question is asked from a thread that waits in the kernel.
    debug ./undisturbed <<END
break checkpoint
run
break mmap
break close
catch fork
catch syscall openat
watch also
set follow-fork-mode child
thread 2
frame function run_errand
$state
info gc-roots thing
info object unheard_of
$state
$listing
info gc-references thing
$listing
delete
set var also = thing
$listing
info gc-references thing
set var also = 0
info gc-roots 0
info gc-roots thing->isa
info gc-roots 16
info gc-roots &thing
continue
info gc-roots thing
continue
info gc-roots thing
END
    is_as_before
    says 'info gc-roots thing' '^global thing → Thing$'
    says "$listing" '^drwx------ .* autumn-' '^-rw------- .* snapshot$'
    prints "$(answer "$listing" 1)" answer "$listing" 2
    omits snapshot answer "$listing" 3
    omits also answer 'info gc-references thing' 1
    turn=2 says 'info gc-references thing' 'global also'
    says 'info gc-roots 0' '^That is nil'
    says 'info gc-roots thing->isa' '^class Thing .* is never freed'
    says 'info gc-roots 16' '0x10 is no object'
    says 'info gc-roots &thing' 'is not in the heap, but is thing'
    says continue '^errno kept$' '^read 1$' '^children 0 -1$' 'received signal SIGABRT'
    turn=2 says 'info gc-roots thing' '^global thing → Thing$'
    turn=2 says continue 'terminated with signal SIGABRT'
    turn=3 says 'info gc-roots thing' '^There is no process'
done

# gdb 13 cannot write the vector registers of some newer processors, so none may have changed.
mentions 'global thing' strace -o calls -e trace=ptrace gdb -nx -batch -iex "source $loader" \
    -ex 'break checkpoint' -ex run -ex 'info gc-roots thing' ./undisturbed
mentions PTRACE_SETREGS, cat calls
omits PTRACE_SETREGSET cat calls
omits PTRACE_SETFPREGS cat calls

debug --args ./undisturbed Another <<'END'
tbreak checkpoint
tbreak main
run
tbreak objc_allocateClassPair
continue
tbreak class_link
continue
info gc-roots thing
continue
info gc-roots thing
END
says 'info gc-roots thing' 'holds a lock.* Let it run a little further'
turn=2 says 'info gc-roots thing' '^global thing → Thing$'

debug -iex 'set non-stop on' ./undisturbed <<'END'
break checkpoint
run
info gc-roots thing
info object thing
END
says 'info gc-roots thing' 'needs every thread to be stopped'
says 'info object thing' '^Thing at'

debug ./undisturbed <<'END'
break checkpoint
run
set may-call-functions off
info gc-roots thing
info breakpoints
END
says 'info gc-roots thing' 'may-call-functions is off'
says 'info breakpoints' 'keep y'
