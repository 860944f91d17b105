#pragma once

#include <mote/particle_renderer.h>
#include <mote/window.h>

#include "commands.h"

namespace mote::cli {

/// Prints a world's or a renderer's diagnostics, and remembers whether any was an error.
class Messages {
public:
    [[nodiscard]] WarningHandler handler();
    [[nodiscard]] bool hadErrors() const { return hadErrors_; }

private:
    bool hadErrors_ = false;
};

/// A context and a renderer, for a command that needs OpenGL only for the GPU back end.
struct Graphics {
    explicit Graphics(RendererSettings settings)
        : context({.size = {16, 16}, .headless = true}), renderer(std::move(settings)) {}

    /// Null for `--backend cpu`, and for `auto` without OpenGL 4.3. For `gpu`, a missing OpenGL 4.3 throws `Error`.
    static std::unique_ptr<Graphics> open(const PlayOptions& options, RendererSettings settings);

    Window context;
    ParticleRenderer renderer;
};

}  // namespace mote::cli
