#pragma once

#include "images.h"
#include "programs.h"

namespace mote::detail {

/// The textures of users' uniforms. They aren't in the atlas, since the user's GLSL may sample them in any way.
class MaterialTextures {
public:
    MaterialTextures(const gl::Context& context, Images& images) : context_(context), images_(images) {}

    /// Null binds white.
    void bind(GLuint unit, const Asset<Image>* texture);

private:
    const gl::Context& context_;
    Images& images_;
    Asset<Image> white_{Image(1, 1, Image::Pixel(255))};
    std::map<ImageKey, gl::Texture, ImageKey::Less> textures_;
};

/// The uniforms that a user's GLSL declares.
class UserUniforms {
public:
    UserUniforms() = default;
    /// Finds the uniforms of the program in use, which was made from `sources`. Throws `Error` for a uniform that
    /// `listed` doesn't fit.
    UserUniforms(const gl::Program& program, std::span<const Uniform> listed,
                 std::initializer_list<const ShaderSource*> sources);

    /// The program must be in use.
    void apply(std::span<const UniformSetting> settings, MaterialTextures& textures) const;

private:
    std::vector<gl::ActiveUniform> uniforms_;
};

}  // namespace mote::detail
