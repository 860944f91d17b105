#include <mote/particle_nodes.h>

#include <stdexcept>

#include "effect_links.h"
#include "node_access.h"
#include "simulation.h"

namespace mote {

WorldNode::~WorldNode() {
    if (system_ == nullptr) return;
    std::vector<WorldNode*>& nodes = system_->nodes_;
    nodes[index_] = nodes.back();
    nodes[index_]->index_ = index_;
    nodes.pop_back();
}

World& WorldNode::world() const {
    if (system_ == nullptr)
        throw std::logic_error("this node is in no scene yet; make it with Node::add, below a scene's root");
    return system_->world();
}

void WorldNode::onAttach(Scene& scene) {
    system_ = &scene.system<ParticleSystem>();
    index_ = system_->nodes_.size();
    system_->nodes_.push_back(this);
    detail::NodeAccess::reportMovesTo(system_->moved_, *this);
}

EffectNode::EffectNode(const Effect& effect, std::optional<std::uint32_t> seed) : effect_(effect), seed_(seed) {}

EffectNode::~EffectNode() {
    if (system_ == nullptr) return;
    if (system_->bySlot_[handle_.slot] == this) system_->bySlot_[handle_.slot] = nullptr;
    system_->world().release(handle_);
}

void EffectNode::onAttach(Scene& scene) {
    WorldNode::onAttach(scene);
    handle_ = world().spawn(effect_, worldTransform(), {.play = false, .seed = seed_});
    if (system_->bySlot_.size() <= handle_.slot) system_->bySlot_.resize(handle_.slot + 1);
    if (handle_.serial != 0) system_->bySlot_[handle_.slot] = this;
}

void EffectNode::synchronize() {
    world().setTransform(handle_, worldTransform());
    world().setUnscaledTime(handle_, detail::NodeAccess::isUnscaled(*this));
    if (!links_) return;
    links_->updateParameters(*this);
    links_->updateSurface(*this);
}

void EffectNode::rewindInWorld() {
    const PlayState before = state();
    teleport();
    if (links_ && !links_->cues.empty()) {
        links_->restartsAtNextCue = true;
        stop({.subEmitters = true});
    }
    if (state() == PlayState::Stopped || (links_ && links_->restartsAtNextCue)) return clear();
    restart();
    if (before == PlayState::Paused) pause();
}

const Effect& EffectNode::effect() const {
    if (const detail::Instance* instance = system_ != nullptr ? detail::Simulation::of(world()).find(handle_) : nullptr)
        effect_ = instance->effect;
    return effect_;
}

Status EffectNode::edit(const std::function<void(EffectDef&)>& change) {
    EffectDef definition = effect().definition();
    change(definition);
    const Result<Effect> changed = Effect::create(std::move(definition), effect_.files());
    if (changed) {
        effect_ = changed.value();
        if (system_ != nullptr) world().reconfigure(handle_, effect_);
    }
    return changed.diagnostics();
}

ParticleNode::ParticleNode(const Effect& effect, std::optional<std::uint32_t> seed) : EffectNode(effect, seed) {
    const std::vector<EffectPart>& parts = effect.definition().emitters;
    if (parts.size() != 1 || !std::holds_alternative<EmitterDef>(parts.front())) {
        throw Error({{.message = "a ParticleNode plays exactly one emitter; use an EffectNode for this effect"}});
    }
}

const EmitterDef& ParticleNode::emitter() const { return std::get<EmitterDef>(effect().definition().emitters.at(0)); }

Status ParticleNode::edit(const std::function<void(EmitterDef&)>& change) {
    return EffectNode::edit(
        [&change](EffectDef& definition) { change(std::get<EmitterDef>(definition.emitters.at(0))); });
}

}  // namespace mote
