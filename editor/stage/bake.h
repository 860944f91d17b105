#pragma once

#include "preview.h"

namespace mote::editor {

struct BakeSettings {
    bool isGif = false;  ///< Otherwise a see-through sheet.
    int frames = 16;
    glm::ivec2 size{256, 256};
    float start = 0;
    float end = 2;
};

/// Takes the pictures of a sheet or a GIF one at a time, so that the editor goes on meanwhile.
class Bake {
public:
    /// Throws `Error` if the document has errors, or the settings won't do.
    Bake(const Document& document, const Registry& registry, const Showing& showing, const BakeSettings& settings,
         const View& view, Color background, std::filesystem::path file);

    [[nodiscard]] float progress() const {
        return static_cast<float>(frames_.size()) / static_cast<float>(settings_.frames);
    }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// Takes the next picture. After the last it writes the file, and says how that went.
    std::optional<Status> step(SceneRenderer& renderer);

private:
    Preview preview_;
    BakeSettings settings_;
    View view_;
    std::filesystem::path file_;
    std::vector<Image> frames_;
};

}  // namespace mote::editor
