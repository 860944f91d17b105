#pragma once

#include <mote/effect.h>

namespace mote::tools {

struct CopiedFile {
    std::filesystem::path path;
    bool wasThere;  ///< Then it is the user's, and has been left as it is.
};

/// Copies a library effect's file into `folder`, and the effects that it nests. The first of the result is that file.
/// Throws `Error` if one can't be read or written.
std::vector<CopiedFile> copyFromLibrary(const std::filesystem::path& file, const std::filesystem::path& folder);

/// Only the effects that `effect` nests.
std::vector<CopiedFile> copyNestedEffects(const Effect& effect, const std::filesystem::path& folder);

}  // namespace mote::tools
