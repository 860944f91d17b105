#pragma once

#include "preview.h"

namespace mote::editor {

struct BakeSettings {
    bool isGif = false;  ///< False for a flipbook sheet with a transparent background.
    int frames = 16;
    glm::ivec2 size{256, 256};
    float start = 0;
    float end = 2;
};

/// Renders a flipbook sheet or a GIF, one frame for each `step`, so that the editor stays responsive.
class Bake {
public:
    /// Throws `Error` if the document has errors, or the settings are invalid.
    Bake(const Document& document, const Registry& registry, const Showing& showing, const BakeSettings& settings,
         const View& view, Color background, std::filesystem::path file);

    [[nodiscard]] float progress() const {
        return static_cast<float>(frames_.size()) / static_cast<float>(settings_.frames);
    }
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// Renders the next frame. After the last frame, writes the file and returns the result.
    std::optional<Status> step(SceneRenderer& renderer);

private:
    Preview preview_;
    BakeSettings settings_;
    View view_;
    std::filesystem::path file_;
    std::vector<Image> frames_;
};

}  // namespace mote::editor
