#pragma once

#include "atlas.h"
#include "gpu_drawing.h"

namespace mote::detail {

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
    void bind(const GpuDrawing& prepared) const;

    /// The looks share a buffer with the styles, which come first.
    [[nodiscard]] std::uint32_t wordsBeforeLooks() const { return narrowed(styles_.size()); }
    [[nodiscard]] GLuint billboardBuffer() const { return billboards_.buffer; }

private:
    struct Table {
        explicit Table(const gl::Context& context) : buffer(context), texture(context) {}

        /// Uploads the pieces one after the other, and binds the table.
        void fill(Unit unit, std::initializer_list<std::span<const std::byte>> pieces) const;
        void bind(Unit unit, GLenum format, GLuint from) const;

        gl::Buffer buffer;
        gl::Texture texture;
    };

    void layOutStyles(std::span<const Style> styles, Atlas& atlas);

    const gl::Context& context_;
    const WarningHandler& onWarning_;
    Table looks_;
    Table points_;
    Table billboards_;
    Table order_;
    std::vector<Word> styles_;
    bool hasReportedLimit_ = false;
};

}  // namespace mote::detail
