#pragma once

#include <filesystem>

namespace sample {

/// The folder that has `assets` and `samples`.
inline std::filesystem::path& dataFolder() {
    static std::filesystem::path folder = MOTE_SOURCE_DIR;
    return folder;
}

/// An installed sample has its files beside it. `program` is `argv[0]`.
inline void findData(const std::filesystem::path& program) {
    for (const char* way : {"share/mote", "../share/mote"}) {
        if (std::error_code ignored; is_directory(program.parent_path() / way / "samples", ignored))
            dataFolder() = program.parent_path() / way;
    }
}

inline std::filesystem::path pathOf(const std::string& inProject) { return dataFolder() / inProject; }

}  // namespace sample
