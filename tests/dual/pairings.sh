# Every mode of program with every mode of library, linked and opened. A pair either works, in the
# mode that it should, or stops with a message that names the cause.
source "$(dirname "$0")/support/script.sh"

# run PROGRAM LIBRARY linked|opened MODE
run() {
    local command=("./${1%-off}-$3" "$4")
    [ "$3" = linked ] || command+=("./$2/libpart.so")
    [ "$1" != dual-off ] || command=(disabled "${command[@]}")
    LD_LIBRARY_PATH=$2 scribbling "${command[@]}"
}

# check PROGRAM LIBRARY linked|opened
check() {
    local part=$2/libpart.so program=${1%-off}-$3
    case $1:$2 in
    manual:gc | arc:gc)
        stops "$program holds Objective-C" "$part was built for the collector" -- run "$@" none
        ;;
    gc:manual | gc:arc)
        stops "$part holds Objective-C" "$program was built for the collector" -- run "$@" none
        omits OBJC_DISABLE_GC echo "$message"
        ;;
    dual:manual | dual:arc)
        stops "$part holds Objective-C" "$program" 'Set OBJC_DISABLE_GC=YES' -- run "$@" none
        ;;
    dual-off:gc) stops 'OBJC_DISABLE_GC is YES' "$part requires the collector" -- run "$@" none ;;
    gc:* | dual:* | c:gc) prints collected run "$@" collected ;;
    *) prints counted run "$@" counted ;;
    esac
}

for level in -O0 -O2; do
    for mode in manual arc gc dual; do
        library "$mode" "$level"
        in_mode "$mode" "$level" -c "$parts/host.m" -o host.o
        autumn-cc host.o -framework Foundation -o "$mode-opened"
        autumn-cc host.o -Wl,--no-as-needed "-L$mode" -lpart -framework Foundation -o "$mode-linked"
    done
    "$CLANG" "$level" "${common_flags[@]}" "$parts/plain_host.c" -o c-opened
    "$CLANG" "$level" "${common_flags[@]}" "$parts/plain_host.c" -Wl,--no-as-needed -Ldual -lpart \
        -o c-linked
    for program in manual arc gc dual dual-off c; do
        for mode in manual arc gc dual; do
            check "$program" "$mode" linked
            check "$program" "$mode" opened
        done
    done
done
