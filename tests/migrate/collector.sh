# From the collector to ARC, and from counts to a source that suits both.
# shellcheck shell=bash
source "$(dirname "$0")/../support/migrating.sh"

cp "$fixtures/collected.m" "$fixtures/both.m" .
prints 'most have ended: 1' autumn run --gc collected.m
mentions 'converted 1 file' autumn migrate --write collected.m -- --gc
prints 'most have ended: 1' autumn run -fobjc-arc collected.m
prints 2 grep -cF 'CFBridgingRelease(CFStringCreateMutable' collected.m

autumn-cc --dual both.m -framework Foundation -o before
prints 1 ./before
prints 1 env OBJC_DISABLE_GC=YES ./before
prints '' autumn migrate --to gc --write both.m
has both.m '[pool drain];'
prints '' autumn migrate --to gc both.m
autumn-cc --dual both.m -framework Foundation -o after
prints 0 ./after
prints 1 env OBJC_DISABLE_GC=YES ./after
