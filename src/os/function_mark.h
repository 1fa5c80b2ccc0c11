// Each function that was built for the collector starts 8 bytes after a multiple of 16, and this
// word comes before it. The assembly file reads this header too.
#pragma once

#define FUNCTION_MARK 0xA7C611EC7ED0B0F4
