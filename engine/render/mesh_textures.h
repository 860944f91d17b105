#pragma once

#include <mote/asset.h>

#include <map>

#include "gl_objects.h"
#include "model_data.h"

namespace mote::detail {

/// The textures of meshes and models on the GPU. Each stays for as long as someone else holds its image.
class MeshTextures {
public:
    MeshTextures(const gl::Context& context, const WarningHandler& onWarning)
        : context_(context), onWarning_(onWarning) {}

    /// The asset's image, which is read from its file on first use. Null for no asset. A bad file gets a warning and an
    /// empty image.
    const std::shared_ptr<const Image>& imageOf(const Asset<Image>& texture);

    /// Binds white where there is no image. Needs a `StateGuard`.
    void bind(GLuint unit, const ModelTexture& texture, bool isSrgb);
    void dropUnused();

private:
    using Uploads = std::map<std::weak_ptr<const Image>, gl::Texture, std::owner_less<>>;

    GLuint samplerFor(const ModelTexture& texture);

    const gl::Context& context_;
    const WarningHandler& onWarning_;
    std::shared_ptr<const Image> white_ = std::make_shared<Image>(1, 1, Image::Pixel(255));
    std::map<std::string, std::shared_ptr<const Image>> files_;
    std::array<Uploads, 2> uploads_;  ///< Linear, and sRGB.
    std::map<std::tuple<TextureWrap, TextureWrap, bool>, gl::Sampler> samplers_;
};

}  // namespace mote::detail
