#pragma once

#include <cstddef>

// Only a program under the address sanitizer has it.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();  // NOLINT: its own name.

namespace test {

/// Then everything is several times slower, so the soaks are shorter.
#ifdef _WIN32
inline bool isSanitized() { return false; }
#else
inline bool isSanitized() { return __sanitizer_get_current_allocated_bytes != nullptr; }
#endif

}  // namespace test
