#pragma once

#include <mote/scene_renderer.h>

#include "commands.h"

namespace mote::cli {

/// The options of `render` that decide what the pictures show, once they are checked.
struct Shot {
    glm::ivec2 size{0};
    std::optional<glm::vec3> eye{};
    std::optional<glm::vec3> target{};
    std::optional<Color> background{};
    bool isPlain = false;
    bool isSeeThrough = false;  ///< Ignored if there is a `background`.

    /// The number of frames. They are evenly spaced after `start`, and the last is at `end`.
    int frames = 1;
    double start = 0;
    double end = 0;
    bool loops = false;
};

struct ShotResult {
    RenderStats lastFrame{};
    bool hadErrors = false;  ///< An error, such as a material that didn't compile, has been printed.
};

/// Plays the file, and hands over each picture in turn.
ShotResult shoot(const PlayOptions& play, const Shot& shot, const std::function<void(Image)>& take);

}  // namespace mote::cli
