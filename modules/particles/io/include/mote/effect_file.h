#pragma once

#include <mote/effect.h>
#include <mote/host_macros.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace mote {

/// Reads an `.effect.yaml`, or an `.emitter.yaml` as an effect of one emitter, with all that it nests. The result
/// holds every error and warning, each with its file, line and column. `registry` has the types that it may name.
Result<Effect> loadEffect(const std::filesystem::path& path, const Registry& registry = {}, const Files& files = {});

/// As `loadEffect`, for text in memory. `path` names the text in messages, and is what its own paths are relative to.
Result<Effect> parseEffect(std::string_view text, const std::filesystem::path& path = "text",
                           const Registry& registry = {}, const Files& files = {});

/// Writes what differs from the defaults, as an emitter file if `path` ends in `.emitter.yaml`. A failure leaves the
/// old file whole.
Status saveEffect(const Effect& effect, const std::filesystem::path& path);

/// The text that `saveEffect` would write to `path`.
Result<std::string> formatEffect(const Effect& effect, const std::filesystem::path& path = "text");

}  // namespace mote
