#include "mote_assert.h"

#include <cstdio>
#include <cstdlib>

namespace mote::detail {

void failAssertion(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: a bug in Mote: this doesn't hold: %s\n", file, line, condition);
    std::abort();
}

}  // namespace mote::detail
