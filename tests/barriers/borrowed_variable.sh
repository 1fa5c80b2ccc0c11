# A thread-local variable stays a root while the image that defines it is loaded.
source "$(dirname "$0")/../collector/support/script.sh"

collected -O2 -fPIC -shared -DPLUG_IN -o plug_in.so "$here/fixtures/borrowed_variable.c"
at_each_level "$here/fixtures/borrowed_variable.c" -rdynamic
at_each_level "$here/fixtures/borrowed_variable.c" -rdynamic -fno-pic -no-pie
