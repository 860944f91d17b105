#include "mesh_textures.h"

#include "file_watch.h"
#include "gl_state_guard.h"
#include "warn.h"

namespace mote::detail {

const std::shared_ptr<const Image>& MeshTextures::imageOf(const Asset<Image>& texture) {
    if (texture.data || texture.path.empty()) return texture.data;
    const auto [known, isNew] = files_.try_emplace(texture.path);
    if (!isNew) return known->second;
    const Status read = readTexture(texture.path, known->second, {});
    for (const Diagnostic& said : read.diagnostics()) warn(onWarning_, said);
    return known->second;
}

GLuint MeshTextures::samplerFor(const ModelTexture& texture) {
    const auto [known, isNew] = samplers_.try_emplace({texture.wrapU, texture.wrapV, texture.isNearest}, context_);
    const GLuint sampler = known->second;
    if (!isNew) return sampler;
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps.at(static_cast<std::size_t>(texture.wrapU)));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps.at(static_cast<std::size_t>(texture.wrapV)));
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.isNearest ? GL_NEAREST : GL_LINEAR);
    return sampler;
}

void MeshTextures::bind(GLuint unit, const ModelTexture& texture, bool isSrgb) {
    const std::shared_ptr<const Image>& image =
        texture.image && !texture.image->pixels().empty() ? texture.image : white_;
    context_.state().activate(unit, GL_TEXTURE_2D, samplerFor(texture));
    const auto [known, isNew] = uploads_.at(isSrgb ? 1 : 0).try_emplace(image, context_);
    glBindTexture(GL_TEXTURE_2D, known->second);
    if (!isNew) return;
    const bool fits = std::max(image->width(), image->height()) <= context_.limits.textureSide;
    if (!fits) warn(onWarning_, {.message = "a mesh's texture is larger than this OpenGL allows; it is drawn white"});
    const Image& pixels = fits ? *image : *white_;
    glTexImage2D(GL_TEXTURE_2D, 0, isSrgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, pixels.width(), pixels.height(), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

void MeshTextures::dropUnused() {
    for (Uploads& uploads : uploads_) std::erase_if(uploads, [](const auto& known) { return known.first.expired(); });
}

}  // namespace mote::detail
