# A program that uses every rule prints the same, deallocations included, after its conversion.
# shellcheck shell=bash
source "$(dirname "$0")/../support/migrating.sh"

cp -r "$fixtures/manual" written
cp -r "$fixtures/manual" patched
cd written || exit
autumn-cc -w Thing.m main.m left_out.m -framework Foundation -o ../before
../before >../expected
has ../expected 'passed out ends'
has ../expected 'has a parent: 1'

autumn migrate Thing.m main.m >../changes
same . "$fixtures/manual"
(cd ../patched && git apply ../changes)
mentions 'converted 2 files' autumn migrate --write Thing.m main.m
same . ../patched
prints '' autumn migrate Thing.m main.m
same left_out.m "$fixtures/manual/left_out.m"

autumn-cc -c left_out.m -o ../left_out.o
for level in -O0 -O2; do
    autumn-cc -fobjc-arc "$level" Thing.m main.m ../left_out.o -framework Foundation -o ../after
    ../after >../actual
    same ../expected ../actual
done
fails_with 'Compile this file with -fobjc-arc' autumn-cc -fsyntax-only Thing.m

has Thing.h '(nonatomic, strong) Thing *lid'
has Thing.h '(weak) Box *shelf'
has Thing.h '*__weak _shelf'
has Thing.h '(unsafe_unretained) Shy *shy'
has Thing.h '*_content, *__unsafe_unretained _neighbour'
has Thing.m '(strong) NSString *label'
has Thing.m 'self = [super init];'
prints 1 grep -c ')dealloc' main.m
has main.m 'first = nil; // ends here'
has main.m 'turn++) @autoreleasepool {'

cp "$fixtures/lasting.m" .
prints lasts autumn run -w lasting.m
mentions 'converted 1 file' autumn migrate --write lasting.m
prints lasts autumn run -fobjc-arc -O2 lasting.m
