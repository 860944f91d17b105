#pragma once

#include "keys.h"

namespace mote::foreign {

struct Picture {
    std::string path{};       ///< For `render.texture`.
    glm::ivec2 size{0};       ///< 0 for a built-in texture that stands in.
    bool hidesColor = false;  ///< The texture has transparent pixels that aren't black.

    [[nodiscard]] bool isStandIn() const { return size.x == 0; }
};

/// The texture that `key` names as a path, a URL or a `data:` URI, or else the image in `base64`, which may be gzipped.
/// Files are looked for near the input, and nothing is fetched. If there is none, a built-in texture stands in, with a
/// warning.
Picture findPicture(const Keys& keys, std::string_view key, const std::string& base64 = {});

Picture findPicture(Job& job, const std::string& name, const std::string& base64,
                    const std::function<void(const std::string&)>& warn);

/// Finds a file that the input names. Tools name files from their project's root, so folders above the input are
/// searched too.
std::optional<std::filesystem::path> findNear(Job& job, const std::string& name);

/// Has the job write the image beside its output.
Result<Picture> keepPicture(Job& job, Image image);
/// Reads the image at a `Picture`'s path, which the job may have yet to write.
Result<Image> readPicture(const Job& job, const std::string& path);

/// Decodes PNG, JPEG, BMP, TGA or TIFF, gzipped or not.
Result<Image> decodeImage(std::string bytes);

}  // namespace mote::foreign
