# Each program prints the same after its conversion, at -O0 and -O2. Its objects say when they end.
# shellcheck shell=bash
source "$(dirname "$0")/../support/migrating.sh"

autumn-cc -w -c "$fixtures/manual/Thing.m" -o manual.o
cp "$fixtures"/manual/Thing.[hm] .
for path in "$fixtures"/rules/*.m; do
    name=$(basename "$path" .m)
    mkdir "$name"
    cp "$path" Thing.[hm] "$name"
    cd "$name" || exit
    autumn-cc -w "$name.m" ../manual.o -framework Foundation -o before
    ./before >expected
    has expected ' ends'
    mentions 'converted 2 files' autumn migrate --write "$name.m" Thing.m
    for level in -O0 -O2; do
        autumn-cc -w -fobjc-arc "$level" "$name.m" Thing.m -framework Foundation -o after
        ./after >actual
        same expected actual
    done
    cd ..
done

has messages/messages.m '[(Ruler *)ruler measure:1000]'
has messages/messages.m '// first comment'
has messages/messages.m '/* second comment */'
has macros/macros.m '/* either */'
has pools/pools.m 'turn++) @autoreleasepool {'
has unretained/unretained.m '= KEEP_IN_POOL([workshop make]);'
has unretained/unretained.m 'current = [page book];'
