# Threads that allocate while the collector gets no processor.
source "$(dirname "$0")/support/script.sh"

force starved_collector.c "hold threads back" "shared_bytes() < MOST_SHARED"
