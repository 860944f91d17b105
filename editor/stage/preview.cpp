#include "preview.h"

#include <mote/effect_file.h>

#include <cmath>

#include "debug_view.h"
#include "effect_data.h"
#include "effect_links.h"
#include "ground_grid.h"
#include "load.h"
#include "node_access.h"
#include "node_copy.h"
#include "particle_node_types.h"
#include "played_effect.h"
#include "scene_io.h"

namespace mote::editor {
namespace {

/// In seconds. A seek replays from the start, so later times are clamped to this one.
constexpr double latestSeek = 60;

Node* nodeIn(const Scene& scene, const Path& path) {
    Node* node = &scene.root();
    for (std::size_t i = 1; i < path.steps.size() && (path.steps[i - 1] == "nodes" || path.steps[i - 1] == "children");
         i += 2) {
        const std::size_t index = std::stoul(path.steps[i]);
        if (index >= node->children().size()) return nullptr;
        node = node->children()[index].get();
    }
    return node;
}

/// Whether two versions of a scene file have the same tree of nodes, so that only their settings differ.
bool haveSameTree(const std::vector<detail::NodeRecord>& a, const std::vector<detail::NodeRecord>& b) {
    return std::ranges::equal(a, b, [](const detail::NodeRecord& x, const detail::NodeRecord& y) {
        return x.type == y.type && x.name == y.name && x.content->canReplace(*y.content) &&
               haveSameTree(x.children, y.children);
    });
}

}  // namespace

std::unique_ptr<Scene> Preview::emptyScene(std::uint32_t seed) {
    auto scene = std::make_unique<Scene>();
    scene->system<GroundGrid>();  // First, so that particles are drawn over it.
    scene->system<ParticleSystem>(WorldSettings{.seed = seed, .budget = noBudget, .measuresTime = true});
    return scene;
}

void Preview::prepare(const detail::Loading& loading) {
    loading->watch = &watch_;
    if (!showing_.unsaved.empty()) loading->unsaved = &showing_.unsaved;
}

Result<detail::SceneRecord> Preview::readScene(const Document& document) {
    const detail::Loading loading({});
    prepare(loading);
    load_.files = loading.files;
    load_.path = document.path();
    load_.document = document.tree();
    return detail::readParticleScene(load_, registry_);
}

bool Preview::editInPlace(const Document& document) {
    if (!applied_ || isPaused_) return false;
    Result<detail::SceneRecord> record = readScene(document);
    if (!record || !haveSameTree(record.value().nodes, applied_->nodes)) return false;
    problems_ = record.diagnostics();
    detail::applyScene(*scene_, record.value(), &*applied_);
    applied_ = std::move(record.value());
    // Changed keyframes and clips have started over.
    detail::NodeAccess::listsOf(*scene_).animated.forEach([this](Node& node) {
        detail::animate(node, std::nullopt);
        detail::animate(node, time_);
    });
    for (EffectNode* node : effects()) {
        if (node->state() == PlayState::Finished && detail::EffectLinks::of(*node) == nullptr) node->restart();
    }
    revision_++;
    return true;
}

Status Preview::build(Scene& scene, const Document& document, std::optional<detail::SceneRecord>& applied) {
    if (document.kind() == FileKind::Scene) {
        Result<detail::SceneRecord> record = readScene(document);
        if (record) detail::applyScene(scene, applied.emplace(std::move(record.value())));
        return record.diagnostics();
    }
    const detail::Loading loading({});
    prepare(loading);
    const Result<Effect> effect = detail::readEffect(*document.tree(), document.path(), registry_, loading.files);
    if (!effect) return effect.diagnostics();
    scene.root().add<EffectNode>(effect.value(), effect.value().definition().seed.value_or(0)).play();
    // `carryEffect` counts on this order.
    const bool isInScene = !showing_.stageScene.empty();
    if (showing_.carrier.hasFigure() || (showing_.stage != Stage::Empty && !isInScene)) addFigure(scene);
    Diagnostics said = effect.diagnostics();
    if (isInScene) std::ranges::move(addStageScene(scene), std::back_inserter(said));
    if (!isInScene) addStage(scene, showing_.stage);
    return said;
}

Diagnostics Preview::addStageScene(Scene& scene) {
    const detail::Loading loading({});
    prepare(loading);
    load_.files = loading.files;
    load_.path = showing_.stageScene;
    load_.document = nullptr;
    Result<detail::SceneRecord> record = detail::readParticleScene(load_, registry_);
    if (record) {
        detail::applyScene(scene, record.value());
        return {};
    }
    addStage(scene, Stage::Empty);
    Diagnostics said = record.diagnostics();
    for (Diagnostic& each : said) each.severity = Severity::Warning;
    return said;
}

void Preview::carryEffect() {
    const auto& nodes = scene_->root().children();
    if (isScene_ || nodes.empty()) return;
    carry(carrier_, carriedBefore_ + time_, *nodes[0], nodes.size() > 1 ? nodes[1].get() : nullptr);
}

void Preview::applyDebugView(const Scene& scene, const Item& outline) const {
    const Item* solo = showing_.solo ? outline.find(*showing_.solo) : nullptr;
    const auto isHidden = [&](const Item& item) {
        const bool isAsked = std::any_of(showing_.hidden.begin(), showing_.hidden.end(),
                                         [&item](const Path& path) { return item.path.isWithin(path); });
        const bool isBeside = solo != nullptr && !item.path.isWithin(solo->path) && !solo->path.isWithin(item.path);
        return isAsked || (isBeside && item.type != "light");
    };
    outline.forEach([&](const Item& item) {
        if (item.isPart()) return;
        Node* node = isScene_ ? nodeIn(scene, item.path) : scene.root().children().front().get();
        if (auto* mesh = dynamic_cast<MeshNode*>(node)) mesh->visible = mesh->visible && !isHidden(item);
        if (auto* model = dynamic_cast<ModelNode*>(node)) model->visible = model->visible && !isHidden(item);
        if (auto* light = dynamic_cast<LightNode*>(node); light != nullptr && isHidden(item)) light->intensity = 0;
        auto* effect = dynamic_cast<EffectNode*>(node);
        if (effect == nullptr) return;
        if (isHidden(item)) effect->setMask(0);
        std::vector<bool> parts(effect->effect().definition().emitters.size());
        item.forEach([&](const Item& part) {
            if (part.isPart() && part.node == item.path)
                parts.at(part.path == onlyEmitter() ? 0 : part.path.index()) = isHidden(part);
        });
        effect->world().reconfigure(effect->handle(), debugViewOf(effect->effect(), parts, showing_.overdraw));
    });
}

bool Preview::show(const Document& document, const Showing& showing) {
    if (document.text() == text_ && document.path() == path_ && showing == showing_) return false;
    const bool needsReplay = showing.overdraw != showing_.overdraw || showing.carrier.motion != carrier_.motion;
    const bool isPlain = showing == showing_ && !showing.isDebugView() && document.path() == path_;
    text_ = document.text();
    path_ = document.path();
    showing_ = showing;
    if (isPlain && document.kind() == FileKind::Scene && editInPlace(document)) return true;
    // An effect file, its stage and a debug view are in no scene record, so `applyScene` can't find their changes. They
    // are built anew, and then copied into the playing scene or put in its place.
    std::unique_ptr<Scene> fresh = emptyScene(showing.seed);
    std::optional<detail::SceneRecord> applied;
    const Status built = build(*fresh, document, applied);
    problems_ = built.diagnostics();
    if (!built) return true;
    carrier_ = showing.carrier;
    if (!showing.stageScene.empty()) carrier_.place.y += aboveSurface;
    isScene_ = document.kind() == FileKind::Scene;
    if (showing.isDebugView()) applyDebugView(*fresh, outlineOf(*document.tree(), document.kind(), ""));
    revision_++;
    applied_.reset();
    if (isPaused_ || needsReplay || !canCopyNodes(scene_->root(), fresh->root())) {
        scene_ = std::move(fresh);
        if (!showing.isDebugView()) applied_ = std::move(applied);
        seek(time_);
        return true;
    }
    copyNodes(scene_->root(), fresh->root());
    carryEffect();
    std::tie(scene_->background, scene_->ambient, scene_->fogDistance) =
        std::tie(fresh->background, fresh->ambient, fresh->fogDistance);
    return true;
}

bool Preview::pollFiles() {
    if (!watch_.poll({})) return false;
    load_.meshes.clear();
    load_.models.clear();
    text_.clear();
    return true;
}

void Preview::advance(double seconds) {
    if (isPaused_) return;
    seconds = std::min(seconds, 0.1) * speed;
    if (loops && time_ + seconds > (loopRange ? loopRange->y : length())) {
        const double start = loopRange ? loopRange->x : 0;
        carriedBefore_ += time_ - start;
        return seek(start);
    }
    time_ += seconds;
    carryEffect();
    scene_->update(seconds);
}

void Preview::seek(double seconds) {
    const double rate = world().tickRate();
    time_ = std::round(std::clamp(seconds, 0.0, latestSeek) * rate) / rate;
    revision_++;
    if (!isScene_ && (carrier_.motion != Motion::Still || !showing_.stageScene.empty())) {
        const std::int64_t ticks = std::llround(std::exchange(time_, 0) * rate);
        carryEffect();
        scene_->seek(0);
        for (std::int64_t tick = 1; tick <= ticks; tick++) {
            time_ = static_cast<double>(tick) / rate;
            carryEffect();
            scene_->update(1 / rate);
        }
        return;
    }
    carryEffect();
    if (detail::animationLengthOf(*scene_) > 0) return scene_->seek(time_);
    // The part of a tick that has passed would carry the particles on, so the world first finishes that tick.
    if (world().timeSinceTick() > 0) world().update(1 / rate - world().timeSinceTick());
    for (EffectNode* node : effects()) {
        if (!isStopped(*node)) node->seek(time_ * detail::asDecimal(playedBy(*node).info.timeScale));
    }
}

void Preview::setPaused(bool isPaused) {
    if (!std::exchange(isPaused_, isPaused) && isPaused) seek(time_);
}

double Preview::length() const {
    double longest = isScene_ ? detail::animationLengthOf(*scene_) : 0;
    for (const EffectNode* node : effects()) {
        if (isStopped(*node) && detail::EffectLinks::of(*node) == nullptr) continue;
        const tools::PlayedEffect played = playedBy(*node);
        for (const detail::EmitterProgram& emitter : played.program().emitters) {
            if (emitter.isChild() || !emitter.enabled) continue;
            const double seconds = emissionLength(emitter) + played.horizon(played.program().groups[emitter.group]);
            longest = std::max(longest, played.onWorldClock(seconds));
        }
    }
    return longest > 0 ? std::max(longest, 0.5) : forever;
}

Node* Preview::nodeAt(const Path& path) const {
    if (isScene_) return nodeIn(*scene_, path);
    return scene_->root().children().empty() ? nullptr : scene_->root().children().front().get();
}

std::optional<glm::mat4> Preview::parentTransformAt(const Path& path) const {
    const Node* node = path.steps.empty() ? nullptr : nodeAt(path);
    if (node == nullptr) return std::nullopt;
    const bool isNode = isScene_ && (path.parent().last() == "nodes" || path.parent().last() == "children");
    return isNode ? detail::NodeAccess::parentTransformOf(*node) : node->worldTransform();
}

std::vector<EffectNode*> Preview::effects() const {
    std::vector<EffectNode*> nodes;
    if (!isScene_) {
        if (auto* own = dynamic_cast<EffectNode*>(nodeAt({}))) nodes.push_back(own);
        return nodes;
    }
    scene_->root().forEach<EffectNode>([&nodes](EffectNode& node) { nodes.push_back(&node); });
    return nodes;
}

}  // namespace mote::editor
