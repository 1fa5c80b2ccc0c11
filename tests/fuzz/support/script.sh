# Builds the fuzz targets and lays out their seeds, in the scratch folder.
# shellcheck shell=bash disable=SC2034
# shellcheck source=../../support/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/tools.sh"

fuzzing=$checkout/tests/fuzz
targets=(encodings signatures properties formats snapshots suppressions switches smalltalk)
sanitizers=('-fsanitize=address,undefined' -fno-sanitize=function -fno-sanitize-recover=all)
# The commands free nothing, by design.
export ASAN_OPTIONS=detect_leaks=0

# instrument FOLDER ARGUMENT...: compiles the sources into a new folder.
instrument() {
    mkdir "$1"
    env -C "$1" "${compile[@]}" "${sanitizers[@]}" "${coverage[@]}" -c -ffunction-sections \
        -Wno-unused-command-line-argument "-I$checkout"/{src,tools,tests/fuzz/support} "${@:2}"
}

link_target() {
    "$CLANG" "${sanitizers[@]}" -fsanitize=fuzzer -fuse-ld=lld -o "$1" "own/$1.o" own/target.o \
        -Wl,--gc-sections,--wrap=fatal,--wrap=fail \
        -Wl,--defsym=__wrap_{fatal,fail}=refuse_input "${@:2}"
}

# Only the parsers' own files are compiled, and the linker drops what else they need.
build_runtime_targets() {
    instrument parsers "$checkout"/src/runtime/{encoding*,properties}.c \
        "$checkout"/src/os/{switches,memory_limit,own_memory,report,checker,system}.c
    for target in encodings properties switches; do link_target $target parsers/*.o; done
}

build_command_targets() {
    # These two folders have files of the same name.
    for command in heap leaks; do instrument $command "$checkout/tools/autumn/$command"/*.c; done
    instrument tool -DAUTUMN_VERSION='""' "$checkout"/src/inspect/{graph,components}.c \
        "$checkout"/tools/{autumn/{,analysis/,export/},common/}*.c
    rm tool/{main,run}.o
    for target in snapshots suppressions; do
        link_target $target own/commands.o {heap,leaks,tool}/*.o -ldw -ljansson -lutf8proc \
            -Wl,--wrap={open,mmap,munmap,output_open,output_finish,graphviz_render}
    done
}

# All of the compiler but its use of libclang.
build_smalltalk_target() {
    local source sources=()
    for source in "$checkout"/tools/smalltalk/*.c; do
        [[ $source == */main.c || $source == */declarations.c ]] || sources+=("$source")
    done
    instrument compiler "${sources[@]}" "$checkout/tools/ir/table.c"
    link_target smalltalk compiler/*.o tool/{text,fail}.o -lutf8proc
}

# The arguments are the core, as libraries or objects.
build_core_targets() { for target in signatures formats; do link_target $target "$@"; done; }

# A line of seeds/TARGET.txt is a seed, with printf's escapes. So is a file in seeds/TARGET.
lay_out_seeds() {
    local line number=0
    for target in "${targets[@]}"; do
        mkdir -p "seeds/$target"
        [ ! -d "$fuzzing/seeds/$target" ] || cp "$fuzzing/seeds/$target"/* "seeds/$target"
        [ -f "$fuzzing/seeds/$target.txt" ] || continue
        while IFS= read -r line; do
            number=$((number + 1))
            printf %b "$line" >"seeds/$target/$number"
        done <"$fuzzing/seeds/$target.txt"
    done
    cp "$checkout"/{examples/auction,tests/smalltalk/language}/*.st seeds/smalltalk
    cp "$checkout/tests/inspect/fixtures/version-1.heap" stored.heap
    cp stored.heap seeds/snapshots
    PYTHONPATH=$checkout/tests/inspect/fixtures/commands \
        python3 -B "$fuzzing/support/small_snapshots.py" seeds/snapshots
}

# The arguments are compiler flags.
prepare_targets() {
    coverage=("$@")
    lay_out_seeds
    instrument own "$fuzzing"/{targets/*,support/*.c}
    build_runtime_targets
    build_command_targets
    build_smalltalk_target
}
