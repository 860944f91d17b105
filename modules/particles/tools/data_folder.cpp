#include "data_folder.h"

#include <SDL_filesystem.h>

#include <memory>

#include "disk.h"

namespace mote::tools {

std::filesystem::path dataFolder() {
    const std::unique_ptr<char, void (*)(void*)> programs(SDL_GetBasePath(), SDL_free);
    const std::filesystem::path installed = detail::fromUtf8(programs ? programs.get() : "") / MOTE_DATA_FROM_BIN;
    std::error_code ignored;
    return is_directory(installed / "assets", ignored) ? installed.lexically_normal()
                                                       : detail::fromUtf8(MOTE_SOURCE_DIR);
}

}  // namespace mote::tools
