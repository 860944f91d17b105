#pragma once

#include "atlas.h"
#include "gl_buffer_texture.h"
#include "gpu_drawing.h"

namespace mote::detail {

/// Whether the style can only be drawn by a program with `Variant::hasSurfaces`.
bool needsSurface(const Style& style);

std::span<const Atlas::Frame> framesOfLayer(Atlas& atlas, const RenderDef& render, const TextureLayer& layer);

/// The arrays of a list that the shaders fetch from, as buffer textures.
class DrawTables {
public:
    DrawTables(const gl::Context& context, const WarningHandler& onWarning)
        : context_(context),
          onWarning_(onWarning),
          looks_(context),
          points_(context),
          billboards_(context),
          order_(context) {}

    /// Uploads the list and the textures of its styles, and binds them.
    GpuDrawing::Uploaded upload(const DrawList& list, Atlas& atlas);
    /// Binds what the GPU has made of the list instead.
    void bind(const GpuDrawing& prepared);
    /// After `bind`, the batches that the CPU has sorted still need the list's own billboards. Binds the right ones.
    void bindBillboardsOf(const Batch& batch) const;

    /// The looks share a buffer with the styles, which come first.
    [[nodiscard]] std::uint32_t wordsBeforeLooks() const { return narrowed(styles_.size()); }
    [[nodiscard]] GLuint billboardBuffer() const { return billboards_.buffer; }

private:
    /// Adds the frames' records, and returns their index among the styles' words. Styles of one sheet share the
    /// records.
    std::uint32_t addFrames(std::span<const Atlas::Frame> frames);
    std::uint32_t addSurface(const Style& style, Atlas& atlas);
    void layOutStyles(std::span<const Style> styles, Atlas& atlas);

    const gl::Context& context_;
    const WarningHandler& onWarning_;
    gl::BufferTexture looks_;
    gl::BufferTexture points_;
    gl::BufferTexture billboards_;
    gl::BufferTexture order_;
    std::vector<Word> styles_;
    std::vector<std::pair<const Atlas::Frame*, std::uint32_t>> sheets_;
    GLuint gpuBillboards_ = 0;
    bool hasReportedLimit_ = false;
};

}  // namespace mote::detail
