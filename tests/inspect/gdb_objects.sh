# gdb shows objects by the runtime's metadata, in a process and in a core file.
# shellcheck shell=bash disable=SC2016
source "$(dirname "$0")/../support/debugging.sh"

use_stripped_runtime
hex='0x[0-9a-f]+'
# The casts let the same commands work without debug information.
sample='(void *)sample'
questions="info object $sample
info object (void *)hostile
info object (void *)decorated
info object (void *)weak_base
info object (void *)weak_ghost
info object \$ivar($sample, \"handler\")
info object ((void **)\$ivar($sample, \"handler\"))[5]
info object \$ivar($sample, \"nickname\")
info object \$ivar($sample, \"name\")
info object \$ivar($sample, \"kind\")
info object *(void **)\$ivar($sample, \"kind\")
print \$ivar($sample, \"friend\", \"serial\") + 1
print \$ivar($sample, \"absent\")
info object ~(long)gone
info object ~(long)gone_large
info object ~(long)local
info object ~(long)local + 32
info object (long)base + 8
info object (void *)plain
info object 0
info object 16
info object -8
info object 1.5
info object unheard_of
info object"

check_answers() {
    local state='count 1' local_state='count 1'
    if [ "$1" = gc ]; then state=old local_state='local to its thread'; fi
    says "info object $sample" "^Sample at $hex, [0-9]+ bytes, $state\$" '^  serial = -42$' \
        '^  tiny = -3' '^  flag = true$' '^  ratio = 1.5$' '^  counts = \{0, 65535, 0' \
        "^  note = $hex \"tab\\\\t\\\\\"quoted\\\\\"\"\$" \
        '^  action = @selector\(insertObject:atIndex:\)$' "^  kind = $hex <class Base>\$" \
        "^  name = $hex <NSConstantString \"Grüße, \\\\x1b\\[31m世界\">\$" \
        "^  nickname = $hex <AutumnTinyString \"Sam\">\$" '<AutumnMutableString " {200}"\.\.\.>$' \
        "^  number = $hex <AutumnTaggedInteger [0-9]+>\$" '^  nothing = nil$' \
        "^  friend = $hex <Base> \\(weak\\)\$" '^  ghost = nil \(weak\)$' \
        "^  stray = $hex <no object>\$" "^  handler = $hex <block .*>\$"
    says 'info object (void *)hostile' '^Odd\\x1b\[2J\\n\\xff at ' \
        '^  bell\\x07 = <bytes 00 00 00 00>$'
    says 'info object (void *)decorated' '^Base at ' '^  serial = 0$'
    says 'info object (void *)weak_base' '^Base at ' '^  serial = 7$'
    says 'info object (void *)weak_ghost' '^nil$'
    says "info object \$ivar($sample, \"handler\")" '^block ' "^  \\+32 = $hex <Base>\$" \
        "^  \\+40 = $hex <__block variable>\$"
    says "info object ((void **)\$ivar($sample, \"handler\"))[5]" "^  \\+40 = $hex <Base>\$"
    says "info object \$ivar($sample, \"nickname\")" "^AutumnTinyString \"Sam\" at $hex, a tagged"
    says "info object \$ivar($sample, \"name\")" ', outside the heap$'
    says "info object \$ivar($sample, \"kind\")" "^class Base at $hex, a subclass of NSObject\$"
    says "info object *(void **)\$ivar($sample, \"kind\")" '^metaclass Base at '
    says "print \$ivar($sample, \"friend\", \"serial\") + 1" '= 8$'
    says "print \$ivar($sample, \"absent\")" '^Sample has no ivar named absent'
    says 'info object ~(long)gone' "^$hex is a freed block, formerly of class Gone\$"
    says 'info object ~(long)gone_large' "^$hex is a freed block"
    says 'info object ~(long)local' "^Base at $hex, 32 bytes, $local_state\$"
    says 'info object ~(long)local + 32' "^$hex is a freed block"
    says 'info object (long)base + 8' "is no object: it is 8 bytes into Base at $hex\$"
    says 'info object (void *)plain' 'is no object: it is in no block of the heap'
    says 'info object 0' '^nil$'
    says 'info object 16' '^0x10 is no object: there is no memory'
    says 'info object -8' '^0xfffffffffffffff8 is no object: there is no memory'
    says 'info object 1.5' 'is no address'
    says 'info object unheard_of' '^No symbol'
    says 'info object' '^Usage: info object ADDRESS$'
}

for variant in 'manual -O0 -g' 'arc -O2 -s' 'gc -O2 -g' 'gc -O0 -s'; do
    read -r mode level information <<<"$variant"
    subject samples "$mode" "$level" "$information" -rdynamic
    debug ./samples <<END
info object 0x10
break checkpoint
run
info object ~(long)dying
continue
$questions
print *sample
print *(id)~gone
generate-core-file core
END
    says 'info object 0x10' '^There is no process and no core file'
    says 'info object ~(long)dying' "^Mortal at $hex, 16 bytes, (deallocating|found to be garbage)"
    check_answers "$mode"
    if [ "$information" = -g ]; then
        says "info object $sample" '^  low = 5$' '^  high = -9$' '^  lanes = \{0, 0, 0, 0\}$' \
            '^  place = \{x = 2.25, small = -2, wide = 200,'
        says 'print *sample' '= Sample = \{serial = -42, tiny = -3' "friend = $hex <Base> .weak"
        says 'print *(id)~gone' 'is a freed block, formerly of class Gone>$'
    else
        says "info object $sample" '^  high = <a bit-field in the bytes bd 03' \
            '^  place = \{2.25, -2, 200, \{1, 2\}\}$' '^  either = \{1065353216, 1\}$' \
            '^  lanes = <bytes( 00){16}>$'
    fi

    debug ./samples core <<END
$questions
info gc-roots $sample
info gc-references $sample
END
    check_answers "$mode"
    says "info gc-roots $sample" '^"info gc-roots" needs a live process'
    says "info gc-references $sample" '^"info gc-references" needs a live process'
    rm core
done

for mode in arc gc; do
    subject samples "$mode" -O2 -g
    debug -ex 'set environment AUTUMN_ZOMBIES 1' ./samples <<'END'
break checkpoint
run
continue
info object ~gone
END
    says 'info object ~gone' "^$hex is a freed block, formerly of class Gone\$"
done
