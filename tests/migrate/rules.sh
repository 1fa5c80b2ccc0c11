# Each program prints the same after its conversion, at -O0 and -O2. Its objects say when they end.
# shellcheck shell=bash
source "$(dirname "$0")/../support/migrating.sh"

autumn-cc -w -c "$fixtures/manual/Thing.m" -o manual.o
for path in "$fixtures"/rules/*; do
    name=${path##*/}
    mkdir "$name.folder" && cd "$name.folder" || exit
    cp -r "$fixtures"/{manual,rules} .
    autumn-c++ -w "$path" ../manual.o -framework Foundation -o before
    ./before >expected
    has expected ' ends'
    files=("rules/$name" manual/Thing.m)
    mentions 'converted 2 files' autumn migrate --write "${files[@]}"
    prints '' autumn migrate "${files[@]}"
    for level in -O0 -O2; do
        autumn-c++ -w -fobjc-arc "$level" "${files[@]}" -framework Foundation -o after
        ./after >actual
        same expected actual
    done
    cp "rules/$name" .. && cd ..
done

has messages.m '[(Ruler *)ruler measure:1000]'
has messages.m '@property(unsafe_unretained) Aloof *peer'
has messages.m '// first comment'
has messages.m '/* second comment */'
has macros.m '/* either */'
has pools.m 'turn++) @autoreleasepool {'
has unretained.m '= KEEP_IN_POOL([workshop make]);'
has until_exit.m 'box = KEEP_UNTIL_EXIT([[Box alloc]'
has unretained.m 'current = [page book];'
