#pragma once

#include "appearance.h"

namespace mote::detail {

/// One instance's emitter, with its `Viewpoint` at the moment that is drawn or queried.
struct ViewedRow : Task {
    ViewedRow(Instance& itsInstance, Emitter& itsEmitter, const Moment& moment)
        : Task{&itsInstance, &itsEmitter}, at(itsInstance, itsEmitter, moment) {}

    Viewpoint at;
};

/// One row's particles within a `DrawnBlock`.
struct DrawnPart {
    static constexpr std::size_t unborn = ~std::size_t{0};

    const ViewedRow* row;
    std::size_t begin;
    std::size_t end;
    std::size_t firstSlot;  ///< `unborn` for particles that the next tick will give birth to.
};

/// A block ready to be drawn or read: in world space, and extrapolated to the moment that was asked for. Particles
/// whose `life` is above 1 have died by then. The colours lack the instances' tints.
struct DrawnBlock : AppearanceBlock {
    std::span<const DrawnPart> parts{};
    /// The velocity plus what affectors add to the movement. At rest, may be a tiny step along the last heading.
    Vectors motion{};
    /// For each particle: where it last bounced since the tick, in the simulation's space, and how many seconds ago.
    /// Without a bounce, those seconds are its whole lead. Null if nothing can bounce.
    VectorArray corner{};
    const float* sinceCorner = nullptr;

    [[nodiscard]] float age(std::size_t i) const { return context->channels[Age][i] + context->lead[i]; }
    [[nodiscard]] bool isAlive(std::size_t i) const { return life[i] <= 1; }
};

/// Walks the trails of one part's particles. The part must not be `unborn`.
class TrailWalker {
public:
    TrailWalker(const DrawnBlock& block, const DrawnPart& part)
        : block_(block),
          part_(part),
          trails_(part.row->emitter->storage.trailsFrom(part.firstSlot)),
          ringToWorld_(hasLocalTrails(*part.row->emitter) ? &part.row->at.toWorld : nullptr),
          lifetime_(part.row->emitter->program->render.trailLifetime) {}

    [[nodiscard]] TrailHistory trailOf(std::size_t i) const { return trails_[i - part_.begin]; }

    /// Calls `visit(x, y, z)` along the trail of the block's particle `i`, from behind its head to its tail.
    template <class Visit>
    void walk(std::size_t i, Visit visit) const {
        const Vectors& heads = block_.position;
        TrailPlace newer{heads.x.each[i], heads.y.each[i], heads.z.each[i], block_.age(i)};
        const float oldest = newer.age - lifetime_;
        if (block_.sinceCorner != nullptr && block_.sinceCorner[i] < std::min(block_.context->lead[i], lifetime_)) {
            newer = TrailPlace::at(part_.row->at.toWorld * block_.corner[i], newer.age - block_.sinceCorner[i]);
            visit(newer.x, newer.y, newer.z);
        }
        trailOf(i).trace(newer, oldest, ringToWorld_, visit);
    }

    /// Whether the trail of a particle below `plane` lies wholly below it too. A quick test, which may say false
    /// wrongly.
    [[nodiscard]] bool staysBelow(std::size_t i, glm::vec4 plane) const {
        if (block_.sinceCorner != nullptr && block_.sinceCorner[i] < block_.context->lead[i]) return false;
        if (ringToWorld_ != nullptr)
            plane = {glm::vec3(plane) * ringToWorld_->basis,
                     glm::dot(glm::vec3(plane), ringToWorld_->origin) + plane.w};
        const float oldest = block_.age(i) - lifetime_;
        const auto isBelow = [x = plane.x, y = plane.y, z = plane.z, w = -plane.w](const TrailPlace& point) {
            return point.x * x + point.y * y + point.z * z < w;
        };
        const TrailPlace* last =
            trailOf(i).visitWhile([&](const TrailPlace& point) { return point.age >= oldest && isBelow(point); });
        return last == nullptr || isBelow(*last);
    }

private:
    const DrawnBlock& block_;
    const DrawnPart& part_;
    Storage::Trails trails_;
    const Pose* ringToWorld_;
    float lifetime_;
};

/// Computes how the rows of one pool look, a block at a time. Small rows share a block. The viewer changes nothing but
/// the workspace.
class BlockViewer {
public:
    class Visitor {
    public:
        virtual void visit(const DrawnBlock& block) = 0;

    protected:
        ~Visitor() = default;
    };

    BlockViewer(Workspace& workspace, const Surroundings& surroundings, const EmitterProgram& program,
                Visitor& visitor);

    /// `slots` start at a multiple of `blockSize`. Rows and requests must last until `flush`.
    void addLive(const ViewedRow& row, Slice slots);
    void addUnborn(const ViewedRow& row, const SpawnRequest& request);

    /// Visits the rows that are waiting for their block to fill.
    void flush();

private:
    /// Flushes first if these particles can't join the block.
    void add(const ViewedRow& row, std::size_t firstSlot, std::size_t count);

    /// Extrapolates the particles by `lead` seconds, but not through what a built-in affector stops them at.
    void carry(DrawnBlock& block, Numbers lead) const;
    void toWorld(DrawnBlock& block) const;

    Workspace& workspace_;
    InstanceBlock& block_;
    const Surroundings& surroundings_;
    const EmitterProgram& program_;
    Visitor& visitor_;
    Prefetcher upcoming_;
    std::array<DrawnPart, blockSize> parts_;
};

/// Calls `visit(block)` for all particles of one emitter. Each block has one part.
template <class Visit>
void forEachBlock(Workspace& workspace, const Surroundings& surroundings, Instance& instance, Emitter& emitter,
                  const Moment& moment, Visit visit) {
    if (!emitter.isActive() || (moment.isNow && emitter.isAsleep)) return;
    struct Adapter final : BlockViewer::Visitor {
        explicit Adapter(Visit& function) : call(function) {}
        void visit(const DrawnBlock& block) override { call(block); }
        Visit& call;
    } adapter(visit);
    const ViewedRow row(instance, emitter, moment);
    workspace.previews.clear();
    const SpawnRequest unborn =
        moment.isNow ? row.at.unborn(workspace.previews, instance, emitter, moment.worldRoom) : SpawnRequest{};
    BlockViewer viewer(workspace, surroundings, *emitter.program, adapter);
    viewer.addLive(row, {0, emitter.storage.size()});
    viewer.addUnborn(row, unborn);
    viewer.flush();
}

}  // namespace mote::detail
