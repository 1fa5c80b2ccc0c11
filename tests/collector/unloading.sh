# Row 35: libraries come and go while other threads collect, and a loaded one's globals are roots.
source "$(dirname "$0")/support/script.sh"

collected -O2 -fPIC -shared -o libcollected.so "$sources/plugin.c"
foreign foreign "$sources/plugin.c"
at_each_level "$sources/program.c"
