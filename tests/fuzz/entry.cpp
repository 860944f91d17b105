// What libFuzzer calls. tests/fuzz/run names the target in MOTE_FUZZ.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("MOTE_FUZZ");
    const std::span<const fuzz::Target> all = fuzz::targets();
    const auto target = std::find_if(all.begin(), all.end(),
                                     [](const fuzz::Target& each) { return name != nullptr && each.name == name; });
    if (target == all.end()) std::abort();
    target->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
