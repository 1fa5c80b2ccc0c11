# __weak on what is neither an object nor a block is an error, since it would never become nil.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

echo '__weak id object; void (^__weak block)(void);' >allowed.m
autumn-cc --gc -c allowed.m

for declaration in '__weak void *pointer;' 'struct S { __weak char *text; };' '__weak long n;'; do
    echo "$declaration" >refused.m
    fails_with 'only applies to Objective-C object or block' autumn-cc --gc -c refused.m
done
