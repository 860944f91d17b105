#include "parent_frames.h"

namespace mote::detail {
namespace {

/// Carries the particles of one row along with their parents.
class Carrier {
public:
    explicit Carrier(const Emitter& emitter)
        : emitter_(emitter),
          program_(*emitter.program),
          own_(emitter.placement.inParent),
          toSim_(emitter.frame.worldToSim()),
          turnToSim_(emitter.frame.isLocal ? glm::conjugate(rotationOf(emitter.frame.turn)) : glm::quat(1, 0, 0, 0)),
          worldScale_(emitter.frame.isLocal ? emitter.frame.scale : 1),
          first_(program_.parentChannels.value()),
          moves_(program_.follows(Follow::Position)),
          turns_(program_.follows(Follow::Rotation)),
          scales_(program_.follows(Follow::Scale)) {}

    void setPage(const ChannelTable& page) {
        page_ = page;
        anchors_ = vectorsAt(page, first_ + AnchorX);
        storedScales_ = page[first_ + AnchorScale];
        turnsXyz_ = vectorsAt(page, TurnX);
        turnsW_ = page[TurnW];
        drifts = vectorsAt(page, DriftX);
    }

    void carry(std::size_t i, const Trigger& parent) const {
        const glm::quat oldTurn(turnsW_[i], turnsXyz_[i]);
        const float oldScale = storedScales_[i];
        const glm::quat turn = turns_ ? turnToSim_ * parent.turn * own_.turn : oldTurn;
        const float scale = scales_ ? emitter_.storedScale(frameScaleOf(parent.size, own_)) : oldScale;
        const glm::vec3 pivot =
            moves_ ? toSim_ * parent.position : anchors_[i] - oldTurn * own_.offset * (oldScale * worldScale_);
        const glm::vec3 anchor = pivot + turn * own_.offset * (scale * worldScale_);

        const glm::quat change =
            turn == oldTurn ? glm::quat(1, 0, 0, 0) : glm::normalize(turn * glm::conjugate(oldTurn));
        const float growth = oldScale > 0 ? scale / oldScale : 1;
        const glm::vec3 arm = vectorsAt(page_, PositionX)[i] - anchors_[i];
        const VectorArray velocities = vectorsAt(page_, VelocityX);
        drifts.set(i, bounded((anchor - anchors_[i] + (change * arm * growth - arm)) / emitter_.tickSeconds));
        velocities.set(i, bounded(change * velocities[i] * growth));
        page_[Size][i] *= growth;
        anchors_.set(i, anchor);
        storedScales_[i] = scale;
        turnsXyz_.set(i, {turn.x, turn.y, turn.z});
        turnsW_[i] = turn.w;
    }

    VectorArray drifts{};

private:
    const Emitter& emitter_;
    const EmitterProgram& program_;
    OwnAxes own_;
    Pose toSim_;
    glm::quat turnToSim_;
    float worldScale_;
    unsigned first_;
    bool moves_;
    bool turns_;
    bool scales_;
    ChannelTable page_{};
    VectorArray anchors_{};
    float* storedScales_ = nullptr;
    VectorArray turnsXyz_{};
    float* turnsW_ = nullptr;
};

std::uint64_t keyOfParent(std::size_t link, std::uint32_t id) { return std::uint64_t{link} << 32U | id; }

/// Lists the living parents of all links, for a binary search.
void listParents(std::pmr::vector<ParentEntry>& parents, const Task& task) {
    parents.clear();
    const std::vector<LinkProgram>& links = task.emitter->program->links;
    for (std::size_t link = 0; link < links.size(); link++) {
        if (!links[link].tracksParent()) continue;
        for (const Trigger& trigger : task.instance->emitters[links[link].parent].triggers.front().items()) {
            if (trigger.when == When::Attached) parents.push_back({keyOfParent(link + 1, trigger.id), &trigger});
        }
    }
    std::ranges::sort(parents, {}, &ParentEntry::key);
}

}  // namespace

void anchorBirths(const BlockContext& context, const SpawnOrigin& origin, const VectorArray& places, float storedScale,
                  Slice lanes) {
    const EmitterProgram& program = *context.program;
    const ChannelTable& channels = context.channels;
    const unsigned first = program.parentChannels.value();
    const bool isCarried = origin.link > 0 && origin.link <= program.links.size() &&
                           program.links[origin.link - 1].carries && program.follows(Follow::Position);
    for (std::size_t i = lanes.begin; i < lanes.end; i++) {
        vectorsAt(channels, first + AnchorX).set(i, isCarried ? origin.to : places[i]);
        channels[first + AnchorScale][i] = storedScale;
        std::memcpy(channels[first + ParentId] + i, &origin.parent, sizeof(origin.parent));
        channels[first + ParentLink][i] = static_cast<float>(origin.link);
        if (program.livesInParent)
            vectorsAt(channels, DriftX)
                .set(i, isCarried ? (origin.to - origin.from) / context.tickSeconds : glm::vec3(0));
    }
}

void followParents(Workspace& workspace, const Task& task) {
    const Emitter& emitter = *task.emitter;
    const EmitterProgram& program = *emitter.program;
    if (emitter.storage.size() == 0) return;
    std::pmr::vector<ParentEntry>& parents = workspace.parents;
    listParents(parents, task);
    Carrier carrier(emitter);
    emitter.storage.forEachPage([&](const ChannelTable& page, std::size_t count, std::size_t) {
        const float* ids = page[program.parentChannels.value() + ParentId];
        float* links = page[program.parentChannels.value() + ParentLink];
        carrier.setPage(page);
        for (std::size_t i = 0; i < count; i++) {
            if (program.livesInParent) carrier.drifts.set(i, glm::vec3(0));
            const auto number = static_cast<std::size_t>(links[i]);
            if (number == 0 || number > program.links.size()) continue;
            const LinkProgram& link = program.links[number - 1];
            std::uint32_t id = 0;
            std::memcpy(&id, ids + i, sizeof(id));
            const auto found = std::ranges::lower_bound(parents, keyOfParent(number, id), {}, &ParentEntry::key);
            const Trigger* parent =
                found != parents.end() && found->key == keyOfParent(number, id) ? found->trigger : nullptr;
            if (parent != nullptr && link.carries) carrier.carry(i, *parent);
            if (parent != nullptr && !parent->isDead) continue;
            links[i] = 0;
            const float end = page[Age][i] + (parent != nullptr ? parent->moment * emitter.tickSeconds : 0);
            if (link.definition->diesWithParent)
                page[Lifetime][i] = std::min(page[Lifetime][i], std::max(end, shortestLifetime));
        }
    });
}

InParents::InParents(BlockContext& context) : context_(context), scale_(context.scale) {
    if (!context.program->livesInParent) return;
    float* scales = context.scratch.take();
    fill(context, scales, context.channels[context.program->parentChannels.value() + AnchorScale]);
    if (context.frame.isLocal) multiply(context, scales, context.scale);
    context.scale = scales;
    context.isInParents = true;
}

}  // namespace mote::detail
