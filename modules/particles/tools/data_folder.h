#pragma once

#include <filesystem>

namespace mote::tools {

/// The folder that holds `assets` and `docs`: `share/mote` beside an installed program, and otherwise the checkout.
std::filesystem::path dataFolder();

}  // namespace mote::tools
