#pragma once

#include <mote/host_macros.h>
#include <mote/render_def.h>

namespace mote {

/// The user's GLSL `start` and `process`; see docs/gpu.md.
struct ShaderAffector {
    static constexpr std::string_view type = "shader";
    static constexpr std::string_view help =
        "Your own GLSL `start()` and `process()`. It needs [the GPU](gpu.md#the-shader-affector).";

    AssetPath file{};
    ShaderSource code{};
    std::vector<Uniform> uniforms{};
    bool motion = true;

    void describe(Fields& fields);
    Status prepare(const Files& files);
    [[nodiscard]] std::vector<std::string> channels() const;
    [[nodiscard]] Glsl glsl() const;
    /// On the CPU, the affector does nothing.
    void init(ParticleBlock& /*particles*/) const {}

    ShaderSource source{};  ///< Made by `prepare`, from `file` or `code`.
};

}  // namespace mote
