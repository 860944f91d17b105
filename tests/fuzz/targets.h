#pragma once

#include <span>
#include <string_view>

namespace fuzz {

/// Takes any bytes. It throws, or a sanitizer stops it, only if Mote has done wrong. Returns whether they were
/// accepted.
struct Target {
    std::string_view name;
    bool (*run)(std::string_view bytes);
};

std::span<const Target> targets();

}  // namespace fuzz
