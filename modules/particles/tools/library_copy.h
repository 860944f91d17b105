#pragma once

#include <mote/effect.h>

namespace mote::tools {

struct CopiedFile {
    std::filesystem::path path;
    bool wasThere;  ///< The file existed already, so it is the user's and has been left as it is.
};

/// Copies a library effect's file into `folder`, with the effects that it nests. The result lists `file`'s copy first.
/// Throws `Error` if a file can't be read or written.
std::vector<CopiedFile> copyFromLibrary(const std::filesystem::path& file, const std::filesystem::path& folder);

/// As `copyFromLibrary`, but only for the effects that `effect` nests.
std::vector<CopiedFile> copyNestedEffects(const Effect& effect, const std::filesystem::path& folder);

}  // namespace mote::tools
