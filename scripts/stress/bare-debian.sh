# The parts of bare-debian. One runs inside each root, where the sources are in /autumn.
# shellcheck shell=bash
if [ "${BASH_SOURCE[0]}" != /autumn/scripts/stress/bare-debian.sh ]; then
    echo "this installs and removes packages, so only bare-debian may run it" >&2
    exit 2
fi
# Only the assertions are wanted, and there is no clang yet.
AUTUMN_PREFIX=/usr/lib/autumn CLANG=true
# shellcheck source=../../tests/support/tools.sh
source /autumn/tests/support/tools.sh
PATH=/usr/sbin:/usr/bin
fixtures=/autumn/tests/tools/fixtures

get() { apt-get -qq install --yes --no-install-recommends "$@"; }

# The message must name a command that is enough.
part_unprivileged() {
    get make
    useradd --create-home visitor
    chown -R visitor /autumn
    local make=(runuser -u visitor -- make -C /autumn) advice
    fails_with 'libcmocka-dev' "${make[@]}" test
    fails_with 'as root, run: ' "${make[@]}" run
    advice=$("${make[@]}" run 2>&1 | sed -n 's/.*as root, run: //p') || true
    echo 'APT { Get::Assume-Yes true; Install-Recommends false; };' >/etc/apt/apt.conf.d/unattended
    sh -c "$advice"
    "${make[@]}" run
    fails_with 'choose another PREFIX, or use sudo' "${make[@]}" install
    "${make[@]}" install PREFIX=/home/visitor/autumn
    prints arc /home/visitor/autumn/bin/autumn run -fobjc-arc "$fixtures/features.m"
}

part_run() {
    get make
    make -C /autumn run
}

part_test() {
    get make
    make -C /autumn test
}

# Prints which header and library each of Debian's own compilers and packages gives a program.
neighbours() {
    printf '#include <%s>\n' objc/runtime.h Block.h gc.h >neighbours.m
    echo 'int main(void) { return !objc_getClass("Object") || !GC_malloc(1) || _Block_copy(0); }' \
        >>neighbours.m
    local compiler
    for compiler in gcc "clang-19 -fobjc-runtime=gcc -idirafter $(gcc -print-file-name=include)"; do
        $compiler -MD neighbours.m -lobjc -lBlocksRuntime -lgc -o neighbours && ./neighbours || return
        cat neighbours.d
        ldd neighbours | sed 's/ (0x.*//'
    done
}

files() { find /usr /etc | sort; }

part_deb() {
    get /tmp/autumn.deb
    autumn-cc -O2 -fobjc-arc "$fixtures/features.m" -framework Foundation -o arc
    prints arc ./arc
    prints collected autumn run -O2 --gc "$fixtures/collected_objects.m"
    prints 500500 autumn run --gc "$fixtures/collected.c"
    prints hello autumn run "$fixtures/greeter.c" "$fixtures/greeting.mm"

    dpkg --purge autumn
    get gobjc libblocksruntime-dev libgc-dev pkgconf cmake make
    local before
    before=$(neighbours)
    files >before
    dpkg --install /tmp/autumn.deb
    prints "$before" neighbours

    # shellcheck disable=SC2046 # The flags are meant to be split.
    clang-19 -Werror -fobjc-arc -include Block.h -MD "$fixtures/features.m" \
        $(pkg-config --cflags --libs autumn-core) -o plain
    prints arc ./plain
    mentions /usr/lib/autumn/include/Block.h cat plain.d
    omits /gcc/ cat plain.d
    autumn-cc --gc -MD "$fixtures/collected.c" -lgc -o list
    prints 500500 ./list
    omits /usr/include/gc cat list.d
    OBJC=clang-19 cmake -S "$fixtures/client" -B client
    "$fixtures/client/check" "$scratch/client"

    dpkg --remove autumn
    files | diff before -
    omits autumn dpkg --list
}

part_cmake() {
    get git make
    /autumn/scripts/install-packages build
    git init --quiet --initial-branch=main /autumn
    git -C /autumn add .
    git -C /autumn -c user.name=test -c user.email=test@localhost commit --quiet --message Sources
    CC=clang-19 OBJC=clang-19 cmake -G Ninja -S "$fixtures/client" -B 'out put' \
        -DAUTUMN_URL=file:///autumn
    "$fixtures/client/check" "$scratch/out put"
    omits 'Linking' cmake --build 'out put'
}

apt-get -qq update
"part_$1"
