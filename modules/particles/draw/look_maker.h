#pragma once

#include "detail_maker.h"

namespace mote::detail {

/// For each particle of a part: its emitter's rotation at the particle's birth, in the world.
class BirthTurns {
public:
    BirthTurns(const DrawnBlock& block, const DrawnPart& part);

    [[nodiscard]] glm::quat operator[](std::size_t i) const {
        const glm::quat turn(w_[i], xyz_[i]);
        return frameTurn_ ? *frameTurn_ * turn : turn;
    }

private:
    VectorArray xyz_;
    const float* w_;
    std::optional<glm::quat> frameTurn_;  ///< Only for a local emitter.
};

/// Works out the `Look` of each particle of one block.
class LookMaker {
public:
    LookMaker(const DrawnBlock& block, const DrawnPool& pool, const ViewCamera& camera, std::span<const Style> styles);

    /// Writes the looks of those of the part's particles that are `seen`, one after the other.
    void write(const DrawnPart& part, const BlockBits& seen, Look* looks) const;

    /// Whether each of an emitter's particles needs its own `Look`.
    static bool varies(const Emitter& emitter, const Style& style) {
        return emitter.program->render.varies || style.frameCount() > 1 || emitter.storage.has(TextureIndex);
    }

    /// The `Look` that all particles share if `varies` is false.
    static Look shared(const EmitterProgram& emitter, const SampleInputs& inputs, float scale, std::uint32_t style);

    /// The `Look` of an emitter's trails. Their texture scrolls with the emitter's time.
    static Look ofTrails(const ViewedRow& row, std::uint32_t styleIndex, const Style& style);

private:
    void addDetails(const DrawnPart& part, const BlockBits& seen, Look* looks) const;
    template <class Visit>
    void forEachSeen(const DrawnPart& part, const BlockBits& seen, Look* looks, Visit visit) const;
    void orient(const DrawnPart& part, const BlockBits& seen, Look* looks) const;

    const DrawnBlock& block_;
    const DrawnPool& pool_;
    const RenderDef& render_;
    const ViewCamera& camera_;
    std::span<const Style> styles_;
    Numbers frame_;
    Numbers addedFrames_;
    Numbers dissolve_;
    std::array<Numbers, 4> offset_;
    std::array<Numbers, 4> scroll_;
    std::array<Numbers, 4> remaps_;
    std::optional<DetailMaker> details_;
};

}  // namespace mote::detail
