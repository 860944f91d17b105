#pragma once

#include "pack.h"

namespace mote::detail {

/// Works out the `LookDetail` of each particle of one block.
class DetailMaker {
public:
    DetailMaker(const DrawnBlock& block, const EmitterProgram& program);

    [[nodiscard]] LookDetail detailOf(std::size_t i, const Look& look, const Pose& beamSpace) const;

private:
    /// One component of a `DetailProgram`.
    struct Varying {
        Numbers values;
        std::size_t place;
        bool isPerSecond;
    };

    const DrawnBlock& block_;
    const EmitterProgram& program_;
    std::array<Varying, 2 * std::tuple_size_v<DetailFloats>> varying_;
    std::size_t count_ = 0;
};

/// The detail that all trails of one row share. Curves go by the emitter's duration, and layers scroll with its time.
LookDetail detailOfTrails(const ViewedRow& row, std::uint32_t style);

}  // namespace mote::detail
