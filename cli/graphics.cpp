#include "graphics.h"

#include <iostream>

#include "builtin_textures.h"

namespace mote::cli {

WarningHandler Messages::handler() {
    return [this](const Diagnostic& said) {
        hadErrors_ = hadErrors_ || said.severity == Severity::Error;
        // Loading has already named the line of each texture that isn't there.
        if (said.severity == Severity::Error || !detail::isTextureMissing(said.file))
            std::cerr << said.toString() << '\n';
    };
}

std::unique_ptr<Graphics> Graphics::open(const PlayOptions& options, RendererSettings settings) {
    if (options.backend == Backend::Cpu) return nullptr;
    try {
        auto graphics = std::make_unique<Graphics>(std::move(settings));
        const GpuInfo& gpu = graphics->renderer.gpu();
        if (gpu.isAvailable) return graphics;
        throw Error({{.message = "the GPU back end needs OpenGL 4.3, which '" + gpu.name +
                                 "' doesn't have; use --backend cpu"}});
    } catch (const Error&) {
        if (options.backend == Backend::Gpu) throw;
        return nullptr;
    }
}

}  // namespace mote::cli
