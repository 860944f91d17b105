#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <random>
#include <string>

namespace release1 {

inline std::string pathOf(const std::string& name) { return MOTE_SOURCE_DIR "/tests/release/1.0/files/" + name; }

inline std::filesystem::path scratch(const std::string& name) {
    return std::filesystem::temp_directory_path() / ("mote-release-" + std::to_string(std::random_device()()) + name);
}

}  // namespace release1
