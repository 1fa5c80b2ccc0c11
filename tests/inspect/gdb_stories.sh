# Three hunts for what keeps an object alive, in programs with several threads.
# shellcheck shell=bash disable=SC2016
source "$(dirname "$0")/../support/debugging.sh"

hex='0x[0-9a-f]+'

deleted_shapes() {
    subject shapes "$@"
    debug ./shapes <<'END'
break checkpoint
run
info object ~deleted
info gc-references ~deleted
info gc-roots ~deleted
info gc-roots $ivar(drawing, "undoStack")
info gc-roots ~errands[0]
info gc-references ~errands[1]
continue
info object ~deleted
info gc-roots ~deleted
continue
END
    says 'info object ~deleted' '^Circle at' '^  radius = 2$'
    says 'info gc-references ~deleted' "^Circle $hex" "$hex +strong +block capture\$"
    says 'info gc-roots ~deleted' \
        '^global drawing → Drawing.undoStack → Array\[1\] → block capture → Circle$'
    says 'info gc-roots $ivar(drawing, "undoStack")' \
        '^global drawing → Drawing.undoStack → Array$'
    says 'info gc-roots ~errands[0]' '^the stack of thread [0-9]+ .* → Errand$' \
        '^    in thread [0-9]+, frame #[1-9] run_errand: errand$'
    says 'info gc-references ~errands[1]' ' in thread [0-9]+, frame #[0-9] run_errand: errand$'
    turn=2 says 'info object ~deleted' 'is a freed block, formerly of class Circle$'
    turn=2 says 'info gc-roots ~deleted' 'is a freed block, formerly of class Circle\.$'
    turn=2 says continue 'exited normally'
}

close_document() {
    subject documents "$@"
    debug ./documents <<'END'
break checkpoint
run
info gc-references ~closed
continue
info gc-roots ~closed
info object lastActive
continue
END
}

closed_document() {
    close_document "$@"
    says 'info gc-references ~closed' 'strong +Array\[0\]$' 'global lastActive$'
    says 'info gc-roots ~closed' '^global lastActive → Document$'
    says 'info object lastActive' '^Document at' 'title = .*"Quarterly figures"'
    turn=2 says continue '^still there$'

    close_document "$@" -DIS_FIXED
    says 'info gc-references ~closed' 'strong +Array\[0\]$'
    says 'info gc-roots ~closed' 'is a freed block, formerly of class Document\.$'
    says 'info object lastActive' '^nil$'
    turn=2 says continue '^gone$'
}

resurrection() {
    subject resurrection gc "$@"
    debug ./resurrection <<'END'
tbreak main
run
break auto_zone_resurrection_error
break checkpoint
continue
backtrace
frame function -[Connection finalize]
info object ~lost
info gc-references ~lost
frame
continue
info gc-roots ~lost
continue
END
    says continue 'resurrection of the Connection' \
        'hit Breakpoint 2, .*auto_zone_resurrection_error'
    says backtrace 'finalize.*resurrection.m'
    says 'info object ~lost' '^Connection at .*kept for a finalizer$' '^  port = 5432$'
    says 'info gc-references ~lost' \
        'in thread [0-9]+, frame #[0-9]+ .*(finalize.*: self|addObject.*: object)$'
    says frame 'finalize.*resurrection.m'
    says 'info gc-roots ~lost' '^global recycled → Array\[0\] → Connection$'
    turn=3 says continue '^1 recycled, and the handler is kept$' 'exited normally'
}

for level in -O0 -O2; do
    for mode in manual arc gc; do
        deleted_shapes "$mode" -g "$level"
        closed_document "$mode" -g "$level"
    done
    resurrection -g "$level"
done
