#pragma once

#include "images.h"
#include "programs.h"

namespace mote::detail {

/// The textures of materials' uniforms. Each is a texture of its own, since the user's GLSL samples it as it likes.
class MaterialTextures {
public:
    MaterialTextures(const gl::Context& context, Images& images) : context_(context), images_(images) {}

    /// To the active unit. Null binds white.
    void bind(const Asset<Image>* texture);

private:
    const gl::Context& context_;
    Images& images_;
    Asset<Image> white_{Image(1, 1, Image::Pixel(255))};
    std::map<ImageKey, gl::Texture, ImageKey::Less> textures_;
};

/// A compiled material, which knows the uniforms that its GLSL declares.
class MaterialProgram {
public:
    /// Throws `Error`.
    MaterialProgram(const gl::Context& context, Variant variant, const Material& material);

    [[nodiscard]] const gl::Program& program() const { return program_; }
    /// The program must be in use.
    void apply(std::span<const UniformSetting> settings, MaterialTextures& textures) const;

private:
    struct Declared {
        std::string name;
        GLint location = 0;
        GLenum type = GL_FLOAT;
    };

    gl::Program program_;
    std::vector<Declared> uniforms_;
};

}  // namespace mote::detail
