#pragma once

#include <filesystem>

namespace mote::tools {

/// What holds `assets` and `docs`: `share/mote` beside an installed program, and otherwise the checkout.
std::filesystem::path dataFolder();

}  // namespace mote::tools
